find_program(TAKT_GDB gdb)
if(NOT TAKT_GDB OR CMAKE_CROSSCOMPILING OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

add_executable(gdb_game game.cpp types.cpp)
target_link_libraries(gdb_game PRIVATE takt::takt)
target_include_directories(gdb_game PRIVATE ${PROJECT_SOURCE_DIR}/src)
takt_own_code(gdb_game)
set_target_properties(gdb_game PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
target_compile_options(gdb_game PRIVATE -O0 -g2
  $<IF:$<CXX_COMPILER_ID:GNU>,-femit-class-debug-always,-fstandalone-debug>)

add_test(NAME Gdb.ShowsTasksLocalsSignalsAndHandles
  COMMAND ${CMAKE_COMMAND} -DGDB=${TAKT_GDB} -DGAME=$<TARGET_FILE:gdb_game> -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
