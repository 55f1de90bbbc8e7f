if(NOT TARGET takt_kit)
  return()
endif()

takt_test(kit LIBRARIES takt::kit PkgConfig::takt_kit_modules b64)

if(TAKT_BUILD_HOST AND NOT CMAKE_CROSSCOMPILING)
  add_executable(show_map show_map.cpp)
  target_link_libraries(show_map PRIVATE takt::host takt::kit)
  takt_own_code(show_map)
  add_test(NAME Maps.AreReloadedWhileTheGameRuns COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/reload.sh $<TARGET_FILE:show_map>)
  add_test(NAME Maps.LookAsTiledDrawsThem COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/like_tiled.sh $<TARGET_FILE:show_map>)
  set_tests_properties(Maps.LookAsTiledDrawsThem PROPERTIES LABELS long)
endif()
