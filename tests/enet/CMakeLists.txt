if(NOT TARGET takt_enet)
  return()
endif()

takt_test(enet LIBRARIES takt::enet PkgConfig::takt_enet_libraries)
target_include_directories(enet_test PRIVATE ${PROJECT_SOURCE_DIR}/src)

add_executable(lossy_relay lossy_relay.cpp)
target_link_libraries(lossy_relay PRIVATE takt::takt PkgConfig::takt_enet_libraries "$<$<PLATFORM_ID:Windows>:ws2_32;winmm>")
takt_own_code(lossy_relay)
