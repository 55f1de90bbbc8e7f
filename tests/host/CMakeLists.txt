if(NOT TAKT_BUILD_HOST_TOOLS)
  return()
endif()

takt_test(host LIBRARIES takt::host_tools takt::saves)
target_include_directories(host_test PRIVATE ${PROJECT_SOURCE_DIR}/host/src)
target_include_directories(host_test SYSTEM PRIVATE ${takt_host_modules_INCLUDE_DIRS})
target_compile_definitions(host_test PRIVATE TAKT_FONT="${TAKT_FONT}")

# Two builds of one scene library, as before and after an edit.
foreach(step IN ITEMS 1 10)
  add_library(counter_${step} MODULE counter_library.cpp)
  target_link_libraries(counter_${step} PRIVATE takt::takt)
  target_compile_definitions(counter_${step} PRIVATE STEP=${step})
  takt_own_code(counter_${step})
  add_dependencies(host_test counter_${step})
  target_compile_definitions(host_test PRIVATE COUNTER_${step}="$<TARGET_FILE:counter_${step}>")
endforeach()

if(TAKT_BUILD_GAMES)
  target_sources(host_test PRIVATE tower_music.cpp)
  target_link_libraries(host_test PRIVATE tower_game)
endif()

add_executable(early_error early_error.cpp)
target_link_libraries(early_error PRIVATE takt::host)
takt_own_code(early_error)
add_test(NAME Host.AnErrorInMainEndsWithItsMessage COMMAND sh -c [["$0"; echo "status $?"]] $<TARGET_FILE:early_error>)
set_tests_properties(Host.AnErrorInMainEndsWithItsMessage PROPERTIES PASS_REGULAR_EXPRESSION "^The actions [^\n]* share a number[^\n]*\nstatus 1")
