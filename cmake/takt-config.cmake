# find_package(takt [COMPONENTS guard tbb trace inspector host host_tools]) gives takt::takt, and takt::NAME
# for each component.

set(takt_wanted takt ${takt_FIND_COMPONENTS})
if(host_tools IN_LIST takt_wanted)
  list(APPEND takt_wanted guard tbb inspector host)
endif()
if(host IN_LIST takt_wanted)
  list(APPEND takt_wanted trace)
endif()

macro(takt_find_dependencies part)
  if("${part}" STREQUAL "tbb")
    find_package(TBB REQUIRED)
  elseif("${part}" STREQUAL "inspector")
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(takt_imgui REQUIRED IMPORTED_TARGET imgui)
  elseif("${part}" STREQUAL "host")
    find_package(SDL2 CONFIG REQUIRED)
    find_package(tomlplusplus CONFIG REQUIRED)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(takt_sdl_addons REQUIRED IMPORTED_TARGET SDL2_image SDL2_mixer SDL2_ttf samplerate vorbisfile libpng)
  endif()
endmacro()

# Each comes after those that it uses.
foreach(takt_part IN ITEMS takt guard tbb trace inspector host host_tools)
  if(takt_part IN_LIST takt_wanted AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/${takt_part}-targets.cmake)
    takt_find_dependencies(${takt_part})
    include(${CMAKE_CURRENT_LIST_DIR}/${takt_part}-targets.cmake)
    set(takt_${takt_part}_FOUND TRUE)
  endif()
endforeach()

foreach(takt_part IN LISTS takt_FIND_COMPONENTS)
  if(takt_FIND_REQUIRED_${takt_part} AND NOT takt_${takt_part}_FOUND)
    string(TOUPPER ${takt_part} takt_option)
    set(takt_FOUND FALSE)
    set(takt_NOT_FOUND_MESSAGE "This Takt has no component '${takt_part}'. The components are guard, tbb, trace, \
inspector, host and host_tools. If it is one of these, build Takt with -DTAKT_BUILD_${takt_option}=ON.")
  endif()
endforeach()
