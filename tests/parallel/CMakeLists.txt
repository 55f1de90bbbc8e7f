find_package(Threads REQUIRED)

takt_test(parallel
  SOURCES failure_test.cpp memory_test.cpp order_test.cpp stage_test.cpp
  LIBRARIES Threads::Threads)

# The ThreadSanitizer build leaves oneTBB out, since the packaged library is not instrumented.
if(TARGET takt_tbb)
  target_sources(parallel_test PRIVATE tbb_test.cpp)
  target_link_libraries(parallel_test PRIVATE takt::tbb)
endif()
