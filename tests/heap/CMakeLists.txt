takt_test(library)

# heap_program(NAME SOURCE [FLAG...]): how these are compiled and linked is what they test.
function(heap_program name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE takt::takt)
  takt_own_code(${name})
  target_compile_options(${name} PRIVATE ${ARGN})
  if(ARGN)
    set_target_properties(${name} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
  endif()
endfunction()

foreach(level IN ITEMS O0 O2)
  heap_program(random_programs_${level} random_programs.cpp -${level})
  add_test(NAME heap.random_programs.${level} COMMAND random_programs_${level})
endforeach()

heap_program(no_snapshots no_snapshots.cpp)
if(NOT BUILD_SHARED_LIBS)
  add_test(NAME heap.no_snapshots COMMAND no_snapshots)
endif()

heap_program(own_operators own_operators.cpp)
foreach(choice IN ITEMS hooks declares nothing)
  add_test(NAME heap.own_operators.${choice} COMMAND own_operators ${choice})
endforeach()
set_tests_properties(heap.own_operators.hooks heap.own_operators.declares PROPERTIES PASS_REGULAR_EXPRESSION "^count 1\n$")
set_tests_properties(heap.own_operators.nothing PROPERTIES PASS_REGULAR_EXPRESSION "its own operator new.*try_new")

heap_program(engine engine.cpp)
add_test(NAME heap.engine COMMAND engine)
set_tests_properties(heap.engine PROPERTIES PASS_REGULAR_EXPRESSION "^served 1: soup.*butter\n.*container in a .*Kitchen.*takt::Queue")

if(TARGET takt::host)  # for the linter. packaging/check builds it
  add_library(ordinary_game OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/packaging/ordinary/main.cpp)
  target_link_libraries(ordinary_game PRIVATE takt::host)
  takt_own_code(ordinary_game)
endif()
