# takt_export_only_public(TARGET) makes a shared library export what the headers in include/ declare, and hide the
# rest. So no public declaration needs a mark. The few private ones that Takt's other libraries use have
# [[gnu::visibility("default")]]. A Windows DLL still exports all of its functions.
function(takt_export_only_public target)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.hpp ${CMAKE_CURRENT_SOURCE_DIR}/include/*.hpp)
  if(NOT target STREQUAL "takt_json")  # which alone has that header's library
    list(FILTER headers EXCLUDE REGEX "/takt/json\\.hpp$")
  endif()
  list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
  list(JOIN headers "" includes)
  set(file ${CMAKE_CURRENT_BINARY_DIR}/${target}_exports.hpp)
  file(CONFIGURE OUTPUT ${file} CONTENT "#pragma GCC visibility push(default)\n${includes}#pragma GCC visibility pop\n")
  target_compile_options(${target} PRIVATE "SHELL:-include \"${file}\"")
  set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()
