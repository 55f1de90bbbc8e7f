if(NOT TAKT_BUILD_GAMES)
  return()
endif()

add_executable(explorer_benchmark blind.cpp main.cpp plants.cpp unseen.cpp ${PROJECT_SOURCE_DIR}/tests/explorer/small_games.cpp)
target_link_libraries(explorer_benchmark PRIVATE takt::explorer cartridge_game grove_game pong_game swarm_game tower_game vault_game)
target_include_directories(explorer_benchmark PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(explorer_benchmark PRIVATE GAMES_FOLDER="${PROJECT_SOURCE_DIR}/games")
takt_own_code(explorer_benchmark)
