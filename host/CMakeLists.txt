find_package(SDL2 2.26 CONFIG REQUIRED)
takt_find_modules(takt_host_modules SDL2_mixer samplerate vorbisfile vorbis harfbuzz freetype2 icu-uc libunibreak)
find_path(TAKT_STB stb_image.h PATH_SUFFIXES stb REQUIRED DOC "The folder of the stb headers")
find_package(CLI11 CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
find_file(TAKT_FONT DejaVuSans-Bold.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu TTF REQUIRED
          DOC "The font that the host draws text with, unless a game names its own")

file(GLOB sources CONFIGURE_DEPENDS src/*/*.cpp)
if(TAKT_BUILD_ENET)
  takt_find_modules(takt_qr_codes qrcodegencpp)
  list(FILTER sources EXCLUDE REGEX "/no_network\\.cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "/src/net/[^/]*$")
  list(APPEND sources src/net/no_network.cpp)
endif()
if(TAKT_PACKAGING)  # a player's version has no explorer
  list(FILTER sources EXCLUDE REGEX "/explore/[^/]*$")
endif()
if(EMSCRIPTEN)
  list(FILTER sources EXCLUDE REGEX "/loop\\.cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "/browser[a-z_]*\\.cpp$")
endif()
takt_library(host ${sources})
target_include_directories(takt_host PRIVATE src)
target_include_directories(takt_host SYSTEM PRIVATE ${TAKT_STB})
# stb is compiled into this file. It is static, and so clashes with no copy in the game.
set(stb STB_IMAGE STB_IMAGE_RESIZE STB_IMAGE_WRITE)
list(TRANSFORM stb REPLACE ".+" "\\0_STATIC;\\0_IMPLEMENTATION")
list(APPEND stb STBI_FAILURE_USERMSG STBI_NO_STDIO STBI_NO_HDR STBI_NO_LINEAR STBI_NO_PIC STBI_NO_PSD STBI_WRITE_NO_STDIO)
set_source_files_properties(src/graphics/images.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS "${stb}")
set_target_properties(takt_host PROPERTIES UNITY_BUILD_BATCH_SIZE 64)
# SDL is public for <takt/host/sdl.hpp>.
target_link_libraries(takt_host PUBLIC SDL2::SDL2 PRIVATE
  takt::saves takt::trace PkgConfig::takt_host_modules $<BUILD_INTERFACE:CLI11::CLI11> tomlplusplus::tomlplusplus)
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
# A scene library shares the program's current scope, rules and log, and nothing else. If the program exported more,
# its old copies of inline functions would override the library's new ones.
target_link_options(takt_host INTERFACE
  $<$<PLATFORM_ID:Linux>:LINKER:--export-dynamic-symbol=_ZN4takt6detail15current_contextE>
  $<$<PLATFORM_ID:Linux>:LINKER:--export-dynamic-symbol=_ZN4takt6detail13rules_outsideE>
  $<$<PLATFORM_ID:Linux>:LINKER:--export-dynamic-symbol=_ZN4takt6detail11log_handlerE>)

if(TAKT_BUILD_ENET)
  target_link_libraries(takt_host PRIVATE takt::enet takt::net PkgConfig::takt_qr_codes)
endif()
if(NOT TAKT_PACKAGING)
  target_link_libraries(takt_host PRIVATE takt::explorer)
endif()

# A game becomes NAME.wasm and NAME.js, which defines the function that packaging/web/page.js starts it with.
# SDL's sound calls autoResumeAudioContext and dynCall, but does not ask the linker for them.
if(EMSCRIPTEN)
  target_link_options(takt_host INTERFACE
    -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=taktProgram -sINVOKE_RUN=0
    -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=FS,callMain,autoResumeAudioContext,dynCall
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB)
endif()

if(TAKT_BUILD_HOST_TOOLS AND TAKT_PACKAGING)
  takt_library(host_tools STATIC tools/no_tools.cpp)
  target_link_libraries(takt_host_tools PUBLIC takt::host)
elseif(TAKT_BUILD_HOST_TOOLS)
  takt_library(host_tools STATIC tools/imgui_screen.cpp tools/inspector_overlay.cpp tools/tools.cpp)
  target_link_libraries(takt_host_tools PUBLIC takt::host PRIVATE takt::guard takt::inspector takt::tbb)
endif()
