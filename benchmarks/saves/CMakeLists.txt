if(NOT TAKT_BUILD_GAMES)
  return()
endif()

add_executable(saves_benchmark loading.cpp)
target_link_libraries(saves_benchmark PRIVATE takt::saves tower_game)
target_compile_definitions(saves_benchmark PRIVATE TOWER_ASSETS="${PROJECT_SOURCE_DIR}/games/tower")
takt_own_code(saves_benchmark)
