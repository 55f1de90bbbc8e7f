# The Debian 12 packages that each job needs, and the way to install them. Sourced by the scripts.
# shellcheck shell=bash disable=SC2034

toolchain=(cmake ninja-build pkgconf g++ clang-19 lld-19)
game_libraries=(libsdl2-dev libsdl2-mixer-dev libsamplerate0-dev libvorbis-dev
                libfreetype-dev libharfbuzz-dev libicu-dev libunibreak-dev fonts-dejavu-core
                libcli11-dev libtomlplusplus-dev nlohmann-json3-dev libimgui-dev libstb-dev libtbb-dev libbox2d-dev
                libasio-dev libsodium-dev libqrcodegencpp-dev musl-dev
                libpugixml-dev zlib1g-dev libzstd-dev libb64-dev)
sample_fonts=(fonts-noto-color-emoji fonts-ipafont-gothic fonts-lohit-deva)
test_libraries=(libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev libclang-rt-19-dev llvm-19
                liblua5.4-dev lld git gtkwave strace gdb
                "${sample_fonts[@]}" flac vorbis-tools)
map_tools=(tiled imagemagick)
benchmark_libraries=(libbenchmark-dev libtbb-dev libboost-context-dev libluajit-5.1-dev)
# Not g++-multilib, which apt removes to install any cross compiler for Linux.
cross_tools=(lld-19 g++-aarch64-linux-gnu g++-i686-linux-gnu qemu-user g++-mingw-w64-x86-64-posix wine wine64 googletest)
packaging_tools=(cmake ninja-build pkgconf dpkg-dev zip fonts-dejavu-core libcli11-dev libtomlplusplus-dev nlohmann-json3-dev
                 libstb-dev libasio-dev)
linux_libraries=(libogg-dev libvorbis-dev libsodium-dev)
windows_tools=(clang-19 lld-19 g++-mingw-w64-x86-64-posix icoutils)
package_check_tools=(binutils unzip wine wine64 icoutils chromium firefox-esr python3 xvfb xdotool imagemagick
                     iproute2 nftables zbar-tools xclip
                     "${sample_fonts[@]}")
profilers=(valgrind)
picture_tools=(xvfb xauth x11-apps xdotool imagemagick gtkwave)
linters=(clang-format-19 clang-tidy-19 python3 mypy shellcheck nodejs)

games=(vault pong cartridge swarm tower grove)
is_game() { [[ $1 =~ ^[a-z]+$ && " ${games[*]} " == *" $1 "* ]]; }

# need PACKAGE... installs those that are missing, and says so.
need() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so nothing is installed for you. The build needs what these hold: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing with apt: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  # This fails at once while another apt has the lists, or if one mirror is down. The lists at hand may do.
  quietly "${as_root[@]}" apt-get update || true
  quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install --yes --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}"
}

# want PACKAGE fetches a package that Debian lacks from conda-forge into build/conda, if it can.
want() {
  local prefix=$PWD/build/conda verb=create
  compgen -G "$prefix/conda-meta/$1-[0-9]*.json" >/dev/null && return
  if ! command -v micromamba >/dev/null; then
    echo "There is no micromamba to install $1 with, so what needs it is skipped." >&2
    return
  fi
  [[ ! -d $prefix/conda-meta ]] || verb=install
  echo "Installing from conda-forge: $1" >&2
  quietly micromamba $verb --yes --no-deps --prefix "$prefix" --override-channels --channel conda-forge "$1" ||
    echo "That failed, so what needs $1 is skipped." >&2
}

# need_relay CHECKOUT installs Node.js, and the relay's libraries from npm.
need_relay() {
  command -v node >/dev/null || need nodejs
  [[ ! $1/server/node_modules/.package-lock.json -nt $1/server/package-lock.json ]] || return 0
  command -v npm >/dev/null || need npm  # some builds of Node.js bring their own
  echo "Installing with npm: ws node-datachannel" >&2
  quietly npm ci --prefix "$1/server" --ignore-scripts
}

# quietly COMMAND... shows the command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || { echo "$output" >&2; return 1; }
}

# For GLIBC_TUNABLES. Clang compiles about a fifth faster when its heap lies in huge pages.
huge_pages=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=268435456:glibc.malloc.mmap_threshold=33554432

# g++ 12, the default of Debian 12, miscompiles some coroutines: see docs/limits.md.
if command -v dpkg-query >/dev/null; then export CXX=${CXX:-clang++-19}; fi
