find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
takt_test(replay SOURCES ${sources} LIBRARIES Threads::Threads)
