# Runs session.gdb on GAME in gdb, and compares what that prints with expected.txt.
set(here ${CMAKE_CURRENT_LIST_DIR})
execute_process(COMMAND ${GDB} -batch -nx -x ${here}/../../tools/takt_gdb.py -x ${here}/session.gdb ${GAME}
                OUTPUT_VARIABLE output ERROR_VARIABLE output TIMEOUT 120)

string(REGEX REPLACE ".*\n---\n" "" seen "${output}")
string(REGEX REPLACE "0x[0-9a-f]+" "ADDRESS" seen "${seen}")
string(REGEX REPLACE "task [0-9]+" "task N" seen "${seen}")
string(REGEX REPLACE " at [^\n]*game\\.cpp" " at game.cpp" seen "${seen}")
file(READ ${here}/expected.txt expected)
if(NOT seen STREQUAL expected)
  message(NOTICE "${output}")
  message(FATAL_ERROR "gdb printed the above, which does not match ${here}/expected.txt.")
endif()
