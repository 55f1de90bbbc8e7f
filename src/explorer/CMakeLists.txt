if(EMSCRIPTEN)  # it needs threads and signals
  return()
endif()

find_package(Threads REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
takt_library(explorer ${sources})
target_include_directories(takt_explorer PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(takt_explorer PUBLIC takt::saves PRIVATE Threads::Threads)
