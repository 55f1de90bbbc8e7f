# Builds the libraries of a player's version, as static libraries in $prefix, with only the features that Takt uses.
# Each leaves its licence in $prefix/licences. A target's target.sh lists the ones that it needs in `libraries`,
# and may give a library more CMake arguments, in an array such as `libsdl2_arguments`.
# shellcheck shell=bash disable=SC2154  # ./package sources this, and shares its variables

# build_library PACKAGE CMAKE_ARGUMENT... builds a source package, unless that was done with the same arguments.
build_library() {
  local package=$1 more="${1//[-.]/_}_arguments[@]" stamp=$prefix/built/$1 build=$work/libraries/$1 recipe
  set -- "${@:2}" "${!more}"
  recipe=$(echo "${*//"$root"/}" && cat "$root/packaging/$target/toolchain.cmake")
  [[ ! -f $sources/$package.outdated ]] || fetch_source "$package"
  [[ ! -f $stamp || $(<"$stamp") != "$recipe" ]] || return 0

  fetch_source "$package"
  echo "Building $package for $target." >&2
  rm -rf "$build"
  [[ ${1:-} == -S ]] || set -- -S "$sources/$package" "$@"
  configure "$build" -DCMAKE_INSTALL_PREFIX="$prefix" -DBUILD_TESTING=OFF "$@"
  quietly cmake --build "$build" --parallel "$jobs"
  quietly cmake --install "$build"
  add_licence "$package" "$sources/$package/debian/copyright"
  echo "$recipe" >"$stamp"
  rm -r "$build"
}

# build_plainly PACKAGE is for those that have no CMake build that makes and installs a static library.
build_plainly() { build_library "$1" -S "$root/packaging/plain" -DPACKAGE="$1" -DSOURCE="$sources/$1"; }

# add_licence NAME FILE. Debian's copyright files refer to the common licences, so those come along.
add_licence() {
  local common
  cp "$2" "$prefix/licences/$1.txt"
  for common in /usr/share/common-licenses/*; do
    if grep -qE "$common([^-.0-9]|\.?\$|\.[^0-9])" "$2"; then cp "$common" "$prefix/licences/common/"; fi
  done
}

# describe MODULE FLAGS [REQUIRED_MODULES] writes the pkg-config file that a library's own build leaves out.
describe() {
  printf '%s\n' "Name: $1" "Description: $1" "Version: 0" "Requires: ${3:-}" "Libs: -L\${pcfiledir}/.. $2" \
    "Cflags: -I\${pcfiledir}/../../include ${4:-}" >"$prefix/lib/pkgconfig/$1.pc"
}

# take_headers DEBIAN_PACKAGE CMAKE_PACKAGE FOLDER is for a library that is only headers, which fit any target.
take_headers() {
  cp -rpu "/usr/include/$3" "$prefix/include/"
  add_licence "$2" "/usr/share/doc/$1/copyright"
  mkdir -p "$prefix/lib/cmake/$2"
  cat >"$prefix/lib/cmake/$2/$2Config.cmake" <<END
if(NOT TARGET $2::$2)
  add_library($2::$2 INTERFACE IMPORTED)
  target_include_directories($2::$2 INTERFACE \${CMAKE_CURRENT_LIST_DIR}/../../../include)
endif()
END
}

library_headers() {
  take_headers libcli11-dev CLI11 CLI
  take_headers libtomlplusplus-dev tomlplusplus toml++
  take_headers nlohmann-json3-dev nlohmann_json nlohmann
  take_headers libstb-dev stb stb
}

# It resamples FLAC and MP3 with libsamplerate, which takt::host links.
library_sdl() {
  library_samplerate
  build_library libsdl2 -DSDL_{SHARED,TEST,VULKAN,OPENGLES1,RPATH,LIBSAMPLERATE_SHARED}=OFF -DSDL2_DISABLE_SDL2MAIN=ON \
    -DCMAKE_DISABLE_FIND_PACKAGE_SampleRate=ON -DHAVE_LIBSAMPLERATE_H=1 -DCMAKE_C_STANDARD_INCLUDE_DIRECTORIES="$prefix/include"
}

# Takt decodes Ogg Vorbis itself. This is for FLAC and MP3, whose decoders SDL_mixer brings along.
library_sdl_mixer() {
  build_library libsdl2-mixer -DSDL2MIXER_{VENDORED,SAMPLES,CMD,FLAC_LIBFLAC,MOD,MIDI,OPUS,VORBIS,WAVPACK}=OFF
  describe SDL2_mixer -lSDL2_mixer sdl2
}

# Colour fonts hold PNG files. Of ICU, only the order of a line's letters is built, which FriBidi has under the LGPL.
library_text() {
  build_plainly zlib
  build_library libpng1.6 -DPNG_{SHARED,TESTS,EXECUTABLES,HARDWARE_OPTIMIZATIONS}=OFF -DZLIB_LIBRARY="$prefix/lib/libz.a" -DM_LIBRARY=
  build_library freetype -DFT_DISABLE_{BZIP2,HARFBUZZ,BROTLI}=ON -DFT_REQUIRE_{ZLIB,PNG}=ON -DZLIB_LIBRARY="$prefix/lib/libz.a"
  describe freetype2 "-lfreetype -lpng16 -lz" "" "-I\${pcfiledir}/../../include/freetype2"
  build_plainly harfbuzz
  describe harfbuzz -lharfbuzz freetype2
  build_plainly icu
  describe icu-uc -licuuc "" -DU_STATIC_IMPLEMENTATION
  build_plainly libunibreak
  describe libunibreak -lunibreak
  echo "This software is based in part on the work of the FreeType Team (https://freetype.org)." >"$prefix/licences/CREDITS.txt"
}

library_vorbis() {
  build_library libogg -DINSTALL_DOCS=OFF
  build_library libvorbis
}

# The tables of the other two converters take over a megabyte.
library_samplerate() {
  build_library libsamplerate -DLIBSAMPLERATE_{EXAMPLES,ENABLE_SINC_{MEDIUM,BEST}_CONVERTER}=OFF
}

library_sockets() { take_headers libasio-dev asio asio; }

library_sodium() {
  build_plainly libsodium
  describe libsodium -lsodium "" -DSODIUM_STATIC
}

library_qr_codes() {
  build_plainly qr-code-generator
  describe qrcodegencpp -lqrcodegencpp
}

# For takt::kit. The text's libraries have brought zlib.
library_kit() {
  build_plainly pugixml
  describe pugixml -lpugixml
  build_plainly libzstd
  describe libzstd -lzstd
  build_plainly libb64
  describe zlib -lz
}

library_box2d() { build_library box2d -DTAKT_IS_LOGIC=ON -DBOX2D_BUILD_{UNIT_TESTS,TESTBED}=OFF; }

build_libraries() {
  local library
  mkdir -p "$prefix"/{built,include,lib/pkgconfig,licences/common}
  for library in "${libraries[@]}"; do "library_$library"; done
}
