# WebAssembly and a page, built with Emscripten. There is no network play, and there are no threads.
need python3
libraries=(headers sdl sdl_image sdl_mixer sdl_ttf png vorbis samplerate box2d runtime)
optimisation=-Os

# SDL tests for each function of the C library, and emcc is slow to link.
libsdl2_arguments=(-DSDL_{PTHREADS,SYSTEM_ICONV,HIDAPI,LIBSAMPLERATE,DISKAUDIO,OFFSCREEN}=OFF
                   -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY)

# install_emscripten FOLDER
install_emscripten() {
  local version=3.1.58
  command -v micromamba >/dev/null ||
    fail "The web needs Emscripten: put emcc on the path (see https://emscripten.org), or install micromamba, with which ./package fetches it."
  echo "Installing from conda-forge: emscripten $version" >&2
  quietly micromamba create --yes --prefix "$1" --override-channels --channel conda-forge "emscripten=$version"
  # Its first run notes where Clang and Node.js are, and must find its own.
  PATH=$1/bin:$PATH quietly emcc --version
  touch "$1/installed"
}

if ! command -v emcc >/dev/null; then
  [[ -e $root/build/emscripten/installed ]] || install_emscripten "$root/build/emscripten"
  PATH=$PATH:$root/build/emscripten/bin
fi

library_runtime() {
  local emscripten
  emscripten=$(em-config EMSCRIPTEN_ROOT)
  add_licence emscripten "$emscripten/LICENSE"
  add_licence musl "$emscripten/system/lib/libc/musl/COPYRIGHT"
  add_licence llvm "$emscripten/system/lib/libcxx/LICENSE.TXT"
}
