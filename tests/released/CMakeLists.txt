# README.md gives the rule for these files.
if(NOT TAKT_BUILD_GAMES)
  return()
endif()
set(release ${CMAKE_CURRENT_SOURCE_DIR}/b301a5e)

add_test(NAME Released.FilesAreUnchanged COMMAND sha256sum --check --quiet ${release}.sha256 WORKING_DIRECTORY ${release})

file(STRINGS ${release}/runs.txt runs REGEX "^[a-z]")
foreach(run IN LISTS runs)
  separate_arguments(flags UNIX_COMMAND "${run}")
  list(POP_FRONT flags name game frame checksum)
  add_test(NAME Released.${name} COMMAND ${game} --headless ${flags} WORKING_DIRECTORY ${release})
  set_tests_properties(Released.${name} PROPERTIES PASS_REGULAR_EXPRESSION "^frame ${frame} checksum ${checksum}\n$")
  if(game STREQUAL "swarm" AND NOT CMAKE_BUILD_TYPE STREQUAL "Release")
    set_tests_properties(Released.${name} PROPERTIES LABELS long)
  endif()
endforeach()

find_package(SDL2 CONFIG REQUIRED)
set(sources core.cpp games.cpp host.cpp main.cpp rewinding.cpp toolkit.cpp)
list(TRANSFORM sources PREPEND ${release}/program/)
add_executable(released_program ${sources})
target_link_libraries(released_program PRIVATE
  takt::host_tools takt::guard takt::inspector takt::tbb takt::trace SDL2::SDL2)
add_library(released_scenes MODULE ${release}/program/library.cpp)
target_link_libraries(released_scenes PRIVATE takt::takt)
add_dependencies(released_program released_scenes)
foreach(target IN ITEMS released_program released_scenes)
  takt_own_code(${target})
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)  # hides it from the linter
endforeach()

add_test(NAME Released.program
  COMMAND released_program ${release} $<TARGET_FILE:released_scenes> ${CMAKE_CURRENT_BINARY_DIR}/scratch)
set_tests_properties(Released.program PROPERTIES ENVIRONMENT "SDL_VIDEODRIVER=dummy;SDL_AUDIODRIVER=dummy")
