file(GLOB sources CONFIGURE_DEPENDS *.cpp)
takt_library(net ${sources})
target_include_directories(takt_net PRIVATE ${PROJECT_SOURCE_DIR}/src)
