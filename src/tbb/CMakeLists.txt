if(NOT TAKT_BUILD_TBB AND NOT TAKT_BUILD_GAMES)
  return()
endif()

find_package(TBB REQUIRED)

add_library(takt_tbb tbb_executor.cpp)
add_library(takt::tbb ALIAS takt_tbb)
target_link_libraries(takt_tbb PUBLIC takt::takt PRIVATE TBB::tbb)
set_target_properties(takt_tbb PROPERTIES
  EXPORT_NAME tbb
  POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET default
  WINDOWS_EXPORT_ALL_SYMBOLS ON)
takt_own_code(takt_tbb)
