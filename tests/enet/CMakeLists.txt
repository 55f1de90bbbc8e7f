if(NOT TARGET takt_enet)
  return()
endif()

takt_test(enet SOURCES ${PROJECT_SOURCE_DIR}/host/src/net/status.cpp
          LIBRARIES takt::enet takt::net PkgConfig::takt_enet_libraries)
target_include_directories(enet_test PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/host/src)

add_executable(lossy_relay lossy_relay.cpp)
target_link_libraries(lossy_relay PRIVATE takt::takt PkgConfig::takt_enet_libraries "$<$<PLATFORM_ID:Windows>:ws2_32;winmm>")
takt_own_code(lossy_relay)

if(TAKT_BUILD_HOST AND NOT CMAKE_CROSSCOMPILING)
  add_executable(tally tally.cpp)
  target_link_libraries(tally PRIVATE takt::host)
  takt_own_code(tally)
  file(STRINGS hosted.sh cases REGEX "^[A-Z][A-Za-z]+\\(\\)")
  list(TRANSFORM cases REPLACE "\\(.*" "")
  foreach(case IN LISTS cases)
    add_test(NAME HostedPeers.${case} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/hosted.sh ${case} $<TARGET_FILE:tally>)
  endforeach()
endif()
