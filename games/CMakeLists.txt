# takt_game(NAME SOURCES ... [LIBRARIES ...] [ASSETS ...]) makes NAME_game, a library that needs no window, and from
# main.cpp the program bin/NAME. The ASSETS are copied beside it, so the game names each as "assets/NAME/FILE".
function(takt_game name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;ASSETS")
  add_library(${name}_game STATIC ${arg_SOURCES})
  target_include_directories(${name}_game PUBLIC ${PROJECT_SOURCE_DIR}/games)
  target_link_libraries(${name}_game PUBLIC takt::takt ${arg_LIBRARIES})
  takt_own_code(${name}_game)
  foreach(asset IN LISTS arg_ASSETS)
    configure_file(${asset} ${PROJECT_BINARY_DIR}/bin/assets/${name}/${asset} COPYONLY)
  endforeach()

  add_executable(${name} main.cpp)
  target_link_libraries(${name} PRIVATE ${name}_game takt::host_tools)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  takt_own_code(${name})
endfunction()

takt_add_subdirectories()
