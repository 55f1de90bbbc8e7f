add_executable(network_benchmark network_benchmark.cpp)
target_link_libraries(network_benchmark PRIVATE takt::takt takt::net)
takt_own_code(network_benchmark)

add_executable(long_play_benchmark long_play.cpp)
target_link_libraries(long_play_benchmark PRIVATE takt::takt takt::net)
takt_own_code(long_play_benchmark)

add_executable(rollback_cost_benchmark rollback_cost.cpp)
target_link_libraries(rollback_cost_benchmark PRIVATE takt::takt takt::net)
takt_own_code(rollback_cost_benchmark)

if(TARGET takt::host)  # for the linter
  add_library(guards_page OBJECT EXCLUDE_FROM_ALL page/main.cpp)
  target_link_libraries(guards_page PRIVATE takt::host takt::net)
  takt_own_code(guards_page)
endif()
