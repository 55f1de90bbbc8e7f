# One static program for 64-bit Windows, built by Clang with MinGW's libraries.
# shellcheck shell=bash disable=SC2034,SC2154,SC2191  # ./package sources this, and shares its variables
need "${windows_tools[@]}"
libraries=(headers sdl sdl_mixer text vorbis box2d musl sockets sodium qr_codes kit runtime)
players=(wine wine64)

# Debian 12's MinGW has this header, but not all that SDL needs from it. XInput and HIDAPI serve the pads.
libsdl2_arguments=(-DHAVE_WINDOWS_GAMING_INPUT_H=OFF -DSDL_{OPENGLES,RENDER_D3D12}=OFF)

library_musl() { build_plainly musl; }

library_runtime() {
  add_licence mingw-w64 /usr/share/doc/mingw-w64-common/copyright
  add_licence gcc /usr/share/doc/gcc-mingw-w64-base/copyright
}
