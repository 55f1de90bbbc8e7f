# Compiled here too, for the warnings and the linter.
add_library(embedded_sources OBJECT user/fatal.cpp)
target_link_libraries(embedded_sources PRIVATE takt::takt)
takt_own_code(embedded_sources)
if(TAKT_BUILD_HOST_TOOLS)
  add_library(starter_sources OBJECT ${PROJECT_SOURCE_DIR}/starter/main.cpp)
  target_link_libraries(starter_sources PRIVATE takt::host_tools)
  takt_own_code(starter_sources)
endif()

if(NOT TAKT_INSTALL OR NOT TAKT_BUILD_HOST_TOOLS OR NOT UNIX)
  return()
endif()

# embedding(CASE [PROPERTY VALUE]...)
function(embedding case)
  add_test(NAME Embedding.${case}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${case} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  set_tests_properties(Embedding.${case} PROPERTIES ENVIRONMENT CXX=${CMAKE_CXX_COMPILER} COST 100 ${ARGN})
endfunction()

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  embedding(headers_after_standard)
endif()
if(LINUX AND NOT BUILD_SHARED_LIBS)
  embedding(variables)
endif()
# A sanitized library would need the same flags in each of these projects.
if(NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
  foreach(case IN ITEMS headers fetched_shared no_exceptions)
    embedding(${case} LABELS long)
  endforeach()
  foreach(case IN ITEMS fetched_shared_no_exceptions installed archive finding subproject)  # the longest first
    embedding(${case})
  endforeach()
endif()
