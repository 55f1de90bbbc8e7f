file(GLOB sources CONFIGURE_DEPENDS *.cpp)
takt_test(toolkit SOURCES ${sources})
