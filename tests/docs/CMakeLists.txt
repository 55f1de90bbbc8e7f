add_test(NAME Docs.QuoteCompiledCodeAndLinkToWhatExists
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
add_test(NAME Docs.ListEveryHeaderNameFlagAndPage
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/reference.cmake)

if(NOT TAKT_BUILD_HOST_TOOLS OR NOT UNIX)
  return()
endif()

# The commands of the tutorial's second half. tests/embedding builds the starter that it begins with.
add_executable(tutorial ${PROJECT_SOURCE_DIR}/starter/finished.cpp)
target_link_libraries(tutorial PRIVATE takt::host_tools takt::json)
takt_own_code(tutorial)

# With no input the first round is over by frame 700. So the save lies after a checkpoint, whose value is JSON.
add_test(NAME Tutorial.ContinuesFromASave COMMAND sh -ec [[
  printf '700 tap confirm\n' >again.txt
  rm -f a.save
  "$0" --headless --script again.txt --frames 800 --save a.save --check
  grep -q '"caught":' a.save
  test "$("$0" --headless --load a.save --frames 900)" = "$("$0" --headless --script again.txt --frames 900)"
]] $<TARGET_FILE:tutorial>)
add_test(NAME Tutorial.CanCatchThree COMMAND tutorial --headless --explore 100 --threads 1 --goal caught_three)
if(NOT CMAKE_BUILD_TYPE STREQUAL "Release")  # a debug build needs a minute
  set_tests_properties(Tutorial.CanCatchThree PROPERTIES LABELS long)
endif()

# The kit's example. Going right, the hero takes the first coin, and a wall keeps it from the second.
if(TARGET takt::kit)
  add_executable(maze ${PROJECT_SOURCE_DIR}/examples/maze/main.cpp)
  target_link_libraries(maze PRIVATE takt::host_tools takt::kit)
  takt_own_code(maze)
  set_target_properties(maze PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  file(COPY ${PROJECT_SOURCE_DIR}/examples/maze/content DESTINATION .)
  add_test(NAME example.maze COMMAND sh -ec [[
    echo '1 press right' >right.txt
    "$0" --headless --script right.txt --frames 200 --check --vcd maze.vcd
    grep '^b' maze.vcd | tail -n 1 | grep -q '^b10 '
  ]] $<TARGET_FILE:maze>)
endif()
