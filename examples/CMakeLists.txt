# Each file is a whole program that checks its own result, and the docs quote them.
find_package(Threads REQUIRED)
file(GLOB examples CONFIGURE_DEPENDS *.cpp)
list(FILTER examples EXCLUDE REGEX "entt\\.cpp$")  # tests/entt builds it, where EnTT is installed
if(NOT TAKT_BUILD_GAMES)
  list(FILTER examples EXCLUDE REGEX "rollback\\.cpp$")
endif()
if(NOT TAKT_BUILD_JSON)
  list(FILTER examples EXCLUDE REGEX "saves\\.cpp$")
endif()
if(NOT TARGET takt::enet)
  list(FILTER examples EXCLUDE REGEX "udp\\.cpp$")
endif()
if(NOT TARGET takt::explorer)
  list(FILTER examples EXCLUDE REGEX "explore\\.cpp$")
endif()

list(FILTER examples EXCLUDE REGEX "lua\\.cpp$")

function(example_program target source)
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE takt::takt takt::saves takt::net $<TARGET_NAME_IF_EXISTS:takt::json>
    $<TARGET_NAME_IF_EXISTS:takt::enet> $<TARGET_NAME_IF_EXISTS:takt::explorer> Threads::Threads
    $<TARGET_NAME_IF_EXISTS:pong_game>)
  takt_own_code(${target})
endfunction()

find_library(TAKT_STATIC_LUA liblua5.4.a)
find_path(TAKT_LUA_HEADERS lua.hpp PATH_SUFFIXES lua5.4)
if(TAKT_STATIC_LUA AND TAKT_LUA_HEADERS AND NOT CMAKE_CROSSCOMPILING)
  example_program(example_22_lua 22_lua.cpp)
  target_include_directories(example_22_lua SYSTEM PRIVATE ${TAKT_LUA_HEADERS})
  target_link_libraries(example_22_lua PRIVATE ${TAKT_STATIC_LUA} ${CMAKE_DL_LIBS})
  add_test(NAME example.22_lua COMMAND example_22_lua)
endif()

# A quick build joins them into one program, `examples NAME`, with each in a namespace of its own. Their headers come
# first, so that none is opened inside a namespace. There `main` is a plain function, so one that does not end in a
# `return` stays apart.
foreach(source IN LISTS examples)
  cmake_path(GET source STEM name)
  file(READ ${source} text)
  if(TAKT_QUICK_BUILD AND text MATCHES "\n  return [^;]*;[^\n]*\n}\n$")
    file(STRINGS ${source} includes REGEX "^#include")
    list(APPEND headers ${includes})
    string(APPEND bodies "namespace example_${name} {\n#include \"${source}\"\n}\n")
    string(APPEND calls "  if (name == \"${name}\") return example_${name}::main();\n")
    add_test(NAME example.${name} COMMAND examples ${name})
  else()
    example_program(example_${name} ${source})
    add_test(NAME example.${name} COMMAND example_${name})
  endif()
endforeach()
if(NOT TAKT_QUICK_BUILD)
  return()
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${examples})
list(REMOVE_DUPLICATES headers)
list(JOIN headers "\n" headers)
file(CONFIGURE OUTPUT examples.cpp @ONLY CONTENT [[
#include <string_view>
@headers@
@bodies@
int main(int argc, char** argv) {
  const std::string_view name = argc == 2 ? argv[1] : "";
@calls@  return 2;
}
]])
example_program(examples ${CMAKE_CURRENT_BINARY_DIR}/examples.cpp)
