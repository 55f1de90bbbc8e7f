find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
takt_test(core SOURCES ${sources} LIBRARIES Threads::Threads)
set_target_properties(core_test PROPERTIES UNITY_BUILD_BATCH_SIZE 9)
