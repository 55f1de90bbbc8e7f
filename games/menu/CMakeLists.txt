add_executable(menu main.cpp)
target_link_libraries(menu PRIVATE cartridge_game grove_game pong_game swarm_game tower_game vault_game takt::host_tools)
takt_own_code(menu)
