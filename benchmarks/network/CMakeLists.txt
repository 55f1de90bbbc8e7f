add_executable(network_benchmark network_benchmark.cpp)
target_link_libraries(network_benchmark PRIVATE takt::takt takt::net)
takt_own_code(network_benchmark)
