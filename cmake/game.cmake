# takt_add_game(NAME SOURCES FILE... [ASSETS FILE_OR_FOLDER...] [ASSETS_DESTINATION FOLDER] [ICON FILE.png])
#
# Makes the program NAME, linked with takt::host_tools or, if Takt has none, with takt::host. Takt's ./package can
# then build the player's version of it.
#
# The ASSETS are put beside the program: as copies in a package and on Windows, and otherwise as links. Each keeps its
# path from the current source folder, under ASSETS_DESTINATION if that is given.
# The ICON is for the program's file on Windows, and for the page on the web.
function(takt_add_game name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "ASSETS_DESTINATION;ICON" "SOURCES;ASSETS")
  if(DEFINED arg_UNPARSED_ARGUMENTS OR NOT DEFINED arg_SOURCES)
    message(FATAL_ERROR "Write takt_add_game(${name} SOURCES FILE... [ASSETS FILE_OR_FOLDER...] "
                        "[ASSETS_DESTINATION FOLDER] [ICON FILE.png]).")
  elseif(NOT TARGET takt::host)
    message(FATAL_ERROR "takt_add_game needs takt::host. Ask find_package for the component host_tools or host, or "
                        "set TAKT_BUILD_HOST_TOOLS or TAKT_BUILD_HOST before you add Takt as a subproject.")
  endif()
  if(DEFINED arg_ICON)
    cmake_path(ABSOLUTE_PATH arg_ICON)
    if(NOT EXISTS "${arg_ICON}")
      message(FATAL_ERROR "The ICON of ${name}, ${arg_ICON}, does not exist.")
    endif()
  endif()

  add_executable(${name} ${arg_SOURCES})
  if(TARGET takt::host_tools)
    target_link_libraries(${name} PRIVATE takt::host_tools)
  else()
    target_link_libraries(${name} PRIVATE takt::host)
  endif()
  takt_speed_up(${name})

  set(folder "${CMAKE_CURRENT_BINARY_DIR}")
  cmake_path(APPEND folder "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  # With a generator expression in it, no generator adds a folder for the configuration.
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${folder}>")

  takt_detail_list_assets(files ${arg_ASSETS})
  foreach(file IN LISTS files)
    cmake_path(APPEND arg_ASSETS_DESTINATION "${file}" OUTPUT_VARIABLE copy)
    cmake_path(GET copy PARENT_PATH parent)
    takt_detail_place_asset("${CMAKE_CURRENT_SOURCE_DIR}/${file}" "${folder}/${copy}")
    if(TAKT_PACKAGING)
      install(FILES "${folder}/${copy}" DESTINATION "./${parent}" COMPONENT ${name} EXCLUDE_FROM_ALL)
    endif()
  endforeach()

  if(TAKT_PACKAGING)
    file(APPEND "${CMAKE_BINARY_DIR}/takt-games.txt" "${name}\n")
    install(TARGETS ${name} DESTINATION . COMPONENT ${name} EXCLUDE_FROM_ALL)
    install(FILES "${TAKT_FONT}" DESTINATION . COMPONENT ${name} EXCLUDE_FROM_ALL)
    if(NOT DEFINED arg_ICON)
      set(arg_ICON "${TAKT_PACKAGING}/../icon.png")
    endif()
    file(CONFIGURE OUTPUT ${name}-relay.cpp
         CONTENT "namespace takt::host { const char* built_in_relay() { return \"@TAKT_RELAY@\"; } }\n")
    target_sources(${name} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${name}-relay.cpp")
    set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/${name}-relay.cpp" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    include("${TAKT_PACKAGING}/game.cmake")
    takt_package_game(${name} "${arg_ICON}")
  endif()
endfunction()

# takt_speed_up(TARGET) shortens the wait after an edit of a target that links to Takt: it precompiles Takt's headers
# and, with Clang, links by lld if that is there. takt_add_game does so for its program.
function(takt_speed_up target)
  if(TAKT_PACKAGING)
    return()
  endif()
  set(links "$<TARGET_PROPERTY:${target},LINK_LIBRARIES>")
  target_precompile_headers(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:<takt/gameplay.hpp$<ANGLE-R>>"
    "$<$<AND:$<COMPILE_LANGUAGE:CXX>,$<IN_LIST:takt::json,${links}>>:<takt/json.hpp$<ANGLE-R>>"
    "$<$<AND:$<COMPILE_LANGUAGE:CXX>,$<IN_LIST:takt::kit,${links}>>:<takt/kit.hpp$<ANGLE-R>>")
  if(LINUX AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND NOT CMAKE_LINKER_TYPE
     AND NOT CMAKE_EXE_LINKER_FLAGS MATCHES "-fuse-ld")
    include(CheckLinkerFlag)
    check_linker_flag(CXX -fuse-ld=lld TAKT_HAS_LLD)
    if(TAKT_HAS_LLD)
      target_link_options(${target} PRIVATE -fuse-ld=lld)
    endif()
  endif()
endfunction()

# A link lets the running game see each edit. It must never take the place of the asset itself, as it would in a build
# in the source folder.
function(takt_detail_place_asset file place)
  file(REAL_PATH "${file}" real_file)
  file(REAL_PATH "${place}" real_place)
  if(TAKT_PACKAGING OR NOT CMAKE_HOST_UNIX)
    configure_file("${file}" "${place}" COPYONLY)
  elseif(NOT real_file STREQUAL real_place)
    cmake_path(GET place PARENT_PATH folder)
    file(MAKE_DIRECTORY "${folder}")
    file(CREATE_LINK "${file}" "${place}" COPY_ON_ERROR SYMBOLIC)
  endif()
endfunction()

# Sets `out` to the files that the other arguments name or hold, relative to the current source folder.
# A folder's hidden files, such as an editor's or Git's, are not for players.
function(takt_detail_list_assets out)
  set(files "")
  foreach(asset IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH asset NORMALIZE OUTPUT_VARIABLE path)
    cmake_path(IS_PREFIX CMAKE_CURRENT_SOURCE_DIR "${path}" inside)
    if(NOT EXISTS "${path}")
      message(FATAL_ERROR "The asset ${path} does not exist.")
    elseif(NOT inside)
      message(FATAL_ERROR "The asset ${path} lies outside ${CMAKE_CURRENT_SOURCE_DIR}, so it has no place beside "
                          "the program. Move it into that folder, or put a link to it there.")
    elseif(IS_DIRECTORY "${path}")
      string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${path}")
      file(GLOB_RECURSE found FOLLOW_SYMLINKS CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${pattern}/*")
      list(FILTER found EXCLUDE REGEX "(^|/)\\.")
    else()
      file(RELATIVE_PATH found "${CMAKE_CURRENT_SOURCE_DIR}" "${path}")
    endif()
    list(APPEND files ${found})
  endforeach()
  set(${out} "${files}" PARENT_SCOPE)
endfunction()
