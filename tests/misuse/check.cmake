# Compiles SOURCE once, and checks each of its hints against what the compiler says of that line.
cmake_minimum_required(VERSION 3.25)

execute_process(COMMAND ${COMPILER} ${FLAGS} -std=c++20 -fsyntax-only -I${INCLUDE} ${SOURCE}
                OUTPUT_VARIABLE output ERROR_VARIABLE output)
cmake_path(GET SOURCE FILENAME name)

file(READ ${SOURCE} text)
string(REGEX REPLACE "[][;]" " " text "${text}")  # these would upset a CMake list
string(REPLACE "\n" ";" lines "${text}")

# Cuts the output into one text for each error. Clang lists what led to an error after it, and g++ before it.
string(REGEX REPLACE "[][;]" " " errors "${output}")
if(output MATCHES "required from here")
  string(REGEX REPLACE "\n([^ \n][^\n]*: (In |At )[^\n]*\n)" "\n;\\1" errors "${errors}")
  string(REGEX REPLACE "\n([^ \n]*${name}:[0-9:]+ error: )" "\n;\\1" errors "${errors}")
else()
  string(REGEX REPLACE "\n([^ \n]+ error: )" "\n;\\1" errors "${errors}")
endif()

set(number 1)  # of the line after the one in hand
set(checked 0)
foreach(line IN LISTS lines)
  math(EXPR number "${number} + 1")
  if(NOT line MATCHES "^ *// (${ALSO} )?hint: (.+)")
    continue()
  endif()
  set(hint "${CMAKE_MATCH_2}")
  math(EXPR checked "${checked} + 1")
  set(own "${errors}")
  list(FILTER own INCLUDE REGEX "${name}:${number}:")
  string(FIND "${own}" "${hint}" explained)
  if(own STREQUAL "")
    string(APPEND problems "${SOURCE}:${number}: the compiler accepts this line\n")
  elseif(explained EQUAL -1)
    string(APPEND problems "${SOURCE}:${number}: the compiler does not say \"${hint}\"\n")
  endif()
endforeach()

if(problems OR checked EQUAL 0)
  message(NOTICE "${output}\n${problems}")
  message(FATAL_ERROR "Not every misuse is refused with its hint.")
endif()
message(STATUS "${checked} misuses are refused with their hints")
