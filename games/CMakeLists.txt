set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# takt_game(NAME SOURCES ... [LIBRARIES ...] [ASSETS ...] [ICON FILE]) makes NAME_game, a library that needs no window,
# and from main.cpp the program bin/NAME. The games share that folder, so each names an asset as "assets/NAME/FILE".
function(takt_game name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" ICON "SOURCES;LIBRARIES;ASSETS")
  add_library(${name}_game STATIC ${arg_SOURCES})
  target_include_directories(${name}_game PUBLIC ${PROJECT_SOURCE_DIR}/games)
  target_link_libraries(${name}_game PUBLIC takt::takt $<TARGET_NAME_IF_EXISTS:takt::cmath> ${arg_LIBRARIES})
  if(TAKT_QUICK_BUILD OR TAKT_PACKAGING)
    takt_own_code(${name}_game)
  else()  # an edit compiles only its own file
    takt_own_code(${name}_game PRECOMPILE <takt/gameplay.hpp>)
    set_target_properties(${name}_game PROPERTIES UNITY_BUILD OFF)
    takt_speed_up(${name}_game)
  endif()

  takt_add_game(${name} SOURCES main.cpp ASSETS ${arg_ASSETS} ASSETS_DESTINATION assets/${name} ICON ${arg_ICON})
  target_link_libraries(${name} PRIVATE ${name}_game)
  set_property(TARGET ${name} PROPERTY PRECOMPILE_HEADERS)  # main.cpp is too short to gain
  takt_own_code(${name})
endfunction()

takt_add_subdirectories()
