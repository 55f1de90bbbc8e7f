if(NOT TAKT_PACKAGING)  # a player's version has no explorer
  target_sources(takt_host PRIVATE explore.cpp report.cpp)
  target_link_libraries(takt_host PRIVATE takt::explorer)
endif()
