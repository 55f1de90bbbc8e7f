if(EMSCRIPTEN)  # it needs threads and signals
  return()
endif()

find_package(Threads REQUIRED)
takt_library(explorer
  archive.cpp await_sites.cpp choices.cpp crash_watch.cpp expedition.cpp game_subject.cpp improviser.cpp path.cpp
  runner.cpp scout.cpp shortener.cpp survey.cpp to_script.cpp)
target_include_directories(takt_explorer PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(takt_explorer PUBLIC takt::saves PRIVATE Threads::Threads)
