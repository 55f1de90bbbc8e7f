if(NOT TAKT_BUILD_INSPECTOR OR NOT TAKT_BUILD_TRACE)
  return()
endif()

find_package(nlohmann_json REQUIRED)
takt_test(library LIBRARIES takt::inspector takt::trace nlohmann_json::nlohmann_json)
