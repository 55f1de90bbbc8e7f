if(NOT TARGET takt_tbb)
  return()
endif()

find_package(benchmark REQUIRED)
find_package(TBB REQUIRED)

add_executable(parallel_benchmark parallel_benchmark.cpp)
target_link_libraries(parallel_benchmark PRIVATE takt::tbb TBB::tbb benchmark::benchmark)
takt_own_code(parallel_benchmark)
