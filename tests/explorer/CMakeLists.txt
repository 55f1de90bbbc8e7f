if(NOT TARGET takt::explorer)
  return()
endif()

takt_test(explorer LIBRARIES takt::explorer)
# Whole games take millions of frames, which is too slow without optimisation.
if(TAKT_BUILD_GAMES AND NOT CMAKE_BUILD_TYPE STREQUAL "Debug")
  target_sources(explorer_test PRIVATE small_games.cpp wins.cpp)
  target_link_libraries(explorer_test PRIVATE vault_game)
endif()
