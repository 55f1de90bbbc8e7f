# takt_game(NAME SOURCES ... [LIBRARIES ...]) makes NAME_game, a library that needs no window, and from main.cpp
# the program bin/NAME. The library finds its files through the macro GAME_FOLDER.
function(takt_game name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_library(${name}_game STATIC ${arg_SOURCES})
  target_include_directories(${name}_game PUBLIC ${PROJECT_SOURCE_DIR}/games)
  target_link_libraries(${name}_game PUBLIC takt::takt ${arg_LIBRARIES})
  target_compile_definitions(${name}_game PRIVATE GAME_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
  takt_own_code(${name}_game)

  add_executable(${name} main.cpp)
  target_link_libraries(${name} PRIVATE ${name}_game takt::host_tools)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  takt_own_code(${name})
endfunction()

takt_add_subdirectories()
