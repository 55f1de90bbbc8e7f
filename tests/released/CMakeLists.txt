# README.md gives the rule for these files.
if(NOT TAKT_BUILD_GAMES)
  return()
endif()
find_package(SDL2 CONFIG REQUIRED)
set(scratch ${CMAKE_CURRENT_BINARY_DIR}/scratch)

function(released_code target)
  takt_own_code(${target})
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)  # hides it from the linter
endfunction()

# stored_files(FOLDER) tests a folder's hashes and its runs.
function(stored_files folder)
  set(path ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  set(suite Released.${folder})
  add_test(NAME ${suite}.FilesAreUnchanged COMMAND sha256sum --check --quiet ${path}.sha256 WORKING_DIRECTORY ${path})

  file(STRINGS ${path}/runs.txt runs REGEX "^[a-z]")
  foreach(run IN LISTS runs)
    separate_arguments(flags UNIX_COMMAND "${run}")
    list(POP_FRONT flags name game frame checksum)
    add_test(NAME ${suite}.${name} COMMAND ${game} --headless ${flags} WORKING_DIRECTORY ${path})
    set_tests_properties(${suite}.${name} PROPERTIES PASS_REGULAR_EXPRESSION "^frame ${frame} checksum ${checksum}\n$")
    if(game STREQUAL "swarm" AND frame GREATER 1000 AND NOT CMAKE_BUILD_TYPE STREQUAL "Release")
      set_tests_properties(${suite}.${name} PROPERTIES LABELS long)
    endif()
  endforeach()
endfunction()

# release(FOLDER LIBRARIES ... [ARGUMENTS ...] [OUTDATED FILE:LINE ...]) also tests the folder's program, as released_FOLDER.
function(release folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES;ARGUMENTS;OUTDATED")
  set(path ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  set(suite Released.${folder})
  stored_files(${folder})
  file(GLOB sources ${path}/program/*.cpp)
  list(REMOVE_ITEM sources ${path}/program/library.cpp)
  add_executable(released_${folder} ${sources})
  target_link_libraries(released_${folder} PRIVATE takt::host_tools takt::inspector SDL2::SDL2 ${arg_LIBRARIES})
  released_code(released_${folder})
  add_test(NAME ${suite}.program COMMAND ${CMAKE_COMMAND} "-DOUTDATED=${arg_OUTDATED}"
    "-DCOMMAND=$<TARGET_FILE:released_${folder}>;${path};${arg_ARGUMENTS};${scratch}" -P ${CMAKE_CURRENT_SOURCE_DIR}/run_program.cmake)
  set_tests_properties(${suite}.program PROPERTIES
    ENVIRONMENT "SDL_VIDEODRIVER=dummy;SDL_AUDIODRIVER=dummy;XDG_DATA_HOME=${scratch}")
endfunction()

add_library(released_scenes MODULE b301a5e/program/library.cpp)
target_link_libraries(released_scenes PRIVATE takt::takt)
released_code(released_scenes)
release(b301a5e LIBRARIES takt::guard takt::tbb takt::trace ARGUMENTS $<TARGET_FILE:released_scenes>
        OUTDATED rewinding.cpp:143)  # a HeapGuard refused a std::vector, which rewinds
add_dependencies(released_b301a5e released_scenes)

release(second LIBRARIES takt::enet takt::explorer takt::json takt::net takt::saves
        OUTDATED loops.cpp:144)  # a ReplayHeader named Rules::version_2 by default
stored_files(second_player)
