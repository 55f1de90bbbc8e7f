if(CMAKE_CROSSCOMPILING)  # Debian's binaries of GoogleTest are for this machine, so its sources are built
  set(INSTALL_GTEST OFF)
  add_subdirectory(/usr/src/googletest googletest SYSTEM)
else()
  find_package(GTest REQUIRED)
endif()
include(GoogleTest)

# takt_test(NAME SOURCES ... [LIBRARIES ...]) makes the program NAME_test, and a CTest test of each case.
# A unity build joins the sources, so each file keeps its helpers in a namespace of its own.
function(takt_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_test ${arg_SOURCES})
  target_link_libraries(${name}_test PRIVATE takt::takt GTest::gmock GTest::gtest_main ${arg_LIBRARIES})
  target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name}_test PRIVATE TAKT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  takt_own_code(${name}_test)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300)
endfunction()

takt_add_subdirectories()
