find_package(SDL2 2.26 CONFIG REQUIRED)
takt_find_modules(takt_sdl_addons SDL2_image SDL2_mixer SDL2_ttf samplerate vorbisfile libpng)
find_package(CLI11 CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
find_file(TAKT_FONT DejaVuSans-Bold.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu TTF REQUIRED
          DOC "The font that the host draws text with, unless a game names its own")

takt_library(host
  src/bindings_file.cpp
  src/command_line.cpp
  src/control_names.cpp
  src/devices.cpp
  src/early_errors.cpp
  src/fingerprint_log.cpp
  src/folders.cpp
  src/fullscreen.cpp
  src/hands.cpp
  src/host.cpp
  src/last_chance.cpp
  src/local_player.cpp
  src/interrupts.cpp
  src/message_box.cpp
  src/messages.cpp
  src/output_files.cpp
  src/images.cpp
  src/mixer.cpp
  src/notice.cpp
  src/play.cpp
  src/playback.cpp
  src/renderer.cpp
  src/scene_file.cpp
  src/scene_library.cpp
  src/settings_file.cpp
  src/sound_file.cpp
  src/sound_stream.cpp
  src/speaker.cpp
  src/timeline.cpp
  src/toml_lines.cpp
  src/typesetter.cpp
  src/voice.cpp
  src/window.cpp)
if(NOT EMSCRIPTEN)
  target_sources(takt_host PRIVATE src/loop.cpp)
endif()
# SDL is public for <takt/host/sdl.hpp>.
target_link_libraries(takt_host PUBLIC SDL2::SDL2 PRIVATE
  takt::saves takt::trace PkgConfig::takt_sdl_addons $<BUILD_INTERFACE:CLI11::CLI11> tomlplusplus::tomlplusplus)
if(TARGET takt::cmath)
  target_link_libraries(takt_host PUBLIC takt::cmath)
endif()
if(TAKT_PACKAGING)  # the font lies beside the program
  cmake_path(GET TAKT_FONT FILENAME font_name)
  target_compile_definitions(takt_host PUBLIC TAKT_SHIPPING PRIVATE TAKT_FONT="${font_name}")
else()
  target_compile_definitions(takt_host PRIVATE TAKT_FONT="${TAKT_FONT}")
endif()
# The flags of SDL's add-ons define _XOPEN_SOURCE, which must come before any standard header.
set_target_properties(takt_host PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
# A scene library shares the program's current scope and rules, and nothing else. If the program exported more,
# its old copies of inline functions would override the library's new ones.
target_link_options(takt_host INTERFACE
  $<$<PLATFORM_ID:Linux>:LINKER:--export-dynamic-symbol=_ZN4takt6detail15current_contextE>
  $<$<PLATFORM_ID:Linux>:LINKER:--export-dynamic-symbol=_ZN4takt6detail13rules_outsideE>)

# The folders of src list their own sources.
takt_add_subdirectories(src)

if(TAKT_BUILD_HOST_TOOLS AND TAKT_PACKAGING)
  takt_library(host_tools STATIC tools/no_tools.cpp)
  target_link_libraries(takt_host_tools PUBLIC takt::host)
elseif(TAKT_BUILD_HOST_TOOLS)
  takt_library(host_tools STATIC tools/imgui_screen.cpp tools/inspector_overlay.cpp tools/inspector_window.cpp
               tools/tools.cpp)
  target_link_libraries(takt_host_tools PUBLIC takt::host PRIVATE takt::guard takt::inspector takt::tbb)
endif()
