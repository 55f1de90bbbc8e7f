# One program that needs only the C library. SDL loads the player's own X11, Wayland, OpenGL and sound libraries
# when it starts, and does without those that are missing.
# shellcheck shell=bash disable=SC2034,SC2154,SC2191  # ./package sources this, and shares its variables
need clang-19 musl-dev libsdl2-dev "${linux_libraries[@]}"  # libsdl2-dev brings the headers of all those
libraries=(headers sdl sdl_mixer text sockets qr_codes kit debians box2d)

libsdl2_arguments=(-DSDL_{ESD,JACK,NAS,OSS,SNDIO,KMSDRM,RPI,VIVANTE}=OFF)

# Debian's own static builds of these need nothing else. The linker meets $prefix before the shared ones.
library_debians() {
  local package
  for package in "${linux_libraries[@]}"; do
    dpkg-query --listfiles "$package" | grep '\.a$' | xargs cp -pu -t "$prefix/lib"
    add_licence "${package%-dev}" "/usr/share/doc/$package/copyright"
  done
  describe libsodium -lsodium  # Debian's description would lead to the shared one
  add_licence musl /usr/share/doc/musl/copyright
  add_licence gcc "/usr/share/doc/libstdc++6/copyright"
}
