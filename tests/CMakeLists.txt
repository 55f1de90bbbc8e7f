if(CMAKE_CROSSCOMPILING)  # Debian's binaries of GoogleTest are for this machine, so its sources are built
  set(INSTALL_GTEST OFF)
  add_subdirectory(/usr/src/googletest googletest SYSTEM)
else()
  find_package(GTest REQUIRED)
endif()
include(GoogleTest)

find_package(Threads REQUIRED)

# takt_test(NAME [SOURCES ...] [LIBRARIES ...]) puts this folder's *_test.cpp, and SOURCES, into the program
# NAME_test, and makes a CTest test of each case.
#
# Each program compiles its own copy of the templates that it uses, so most folders share library_test. A unity
# build joins a program's sources: each file keeps its helpers in a namespace of its own, and names its suites
# unlike those of other folders.
function(takt_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  file(GLOB cases CONFIGURE_DEPENDS *_test.cpp)
  if(NOT TARGET ${name}_test)
    takt_test_program(${name}_test)
  endif()
  target_sources(${name}_test PRIVATE ${cases} ${arg_SOURCES})
  target_link_libraries(${name}_test PRIVATE ${arg_LIBRARIES})
endfunction()

function(takt_test_program target)
  add_executable(${target})
  target_link_libraries(${target} PRIVATE takt::takt GTest::gmock GTest::gtest_main Threads::Threads)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${target} PRIVATE TAKT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  takt_own_code(${target})
  if(TAKT_QUICK_BUILD)
    target_compile_options(${target} PRIVATE -O0)
    target_link_options(${target} PRIVATE -no-pie)  # each case starts the program, and this spares the relocations
    set_target_properties(${target} PROPERTIES PRECOMPILE_HEADERS_REUSE_FROM test_headers)
  endif()
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300)
endfunction()

if(TAKT_QUICK_BUILD)
  # Optimising a case takes far longer than running it. The libraries, the games, the examples and the model
  # stay optimised, and ./test --long optimises the cases too.
  add_library(test_headers OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
  target_link_libraries(test_headers PRIVATE takt::takt GTest::gmock)
  target_compile_options(test_headers PRIVATE -O0)
  takt_own_code(test_headers PRECOMPILE ${PROJECT_SOURCE_DIR}/cmake/standard_headers.hpp <gmock/gmock.h>)
endif()

takt_test_program(library_test)
takt_add_subdirectories()
