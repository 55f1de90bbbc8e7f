add_library(takt
  arena/arena.cpp
  arena/free_ranges.cpp
  arena/pages.cpp
  scheduler/run_queue.cpp
  tasks/binding.cpp
  tasks/conditions.cpp
  tasks/error.cpp
  tasks/failure_log.cpp
  tasks/frozen.cpp
  tasks/function_names.cpp
  tasks/in_use.cpp
  tasks/phase_runner.cpp
  tasks/promise.cpp
  tasks/random.cpp
  tasks/retiming.cpp
  tasks/rules.cpp
  tasks/running.cpp
  tasks/runtime.cpp
  tasks/scope.cpp
  tasks/task_handle.cpp
  tasks/task_life.cpp
  tasks/task_record.cpp
  tasks/teardown.cpp
  tasks/turn_walk.cpp
  tasks/waits.cpp
  tasks/watch_list.cpp
  signals/member.cpp
  signals/pulse.cpp
  signals/queue.cpp
  signals/writer_check.cpp)
add_library(takt::takt ALIAS takt)

target_include_directories(takt
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_features(takt PUBLIC cxx_std_20)
# A fused multiply-add rounds differently, and whether there is one depends on compiler and processor.
# Game logic needs the flag as much as Takt does, so it is passed on.
if(MSVC)  # or clang-cl, which takes Clang's own flags only with this prefix
  target_compile_options(takt PUBLIC $<$<COMPILE_LANG_AND_ID:CXX,Clang>:/clang:-ffp-contract=off>)
else()
  target_compile_options(takt PUBLIC $<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-ffp-contract=off>)
  target_compile_options(takt PUBLIC $<$<COMPILE_LANG_AND_ID:CXX,Clang>:-fcoro-aligned-allocation>)
endif()
# g++ 12 gives this warning, wrongly, for a coroutine that has a lambda among its locals.
target_compile_options(takt PUBLIC $<$<AND:$<COMPILE_LANG_AND_ID:CXX,GNU>,$<VERSION_LESS:$<CXX_COMPILER_VERSION>,13>>:-Wno-subobject-linkage>)
# Without this g++ would inline none of the library's functions into one another.
target_compile_options(takt PRIVATE $<$<AND:$<CXX_COMPILER_ID:GNU>,$<PLATFORM_ID:Linux>>:-fno-semantic-interposition>)
takt_offer(takt takt)

# takt_sources_apart(FILE...) adds sources that each stay an object file of their own.
function(takt_sources_apart)
  target_sources(takt PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} TARGET_DIRECTORY takt PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# The other folders list their own sources.
takt_add_subdirectories()

# The rest are compiled in three batches.
set_target_properties(takt PROPERTIES UNITY_BUILD_MODE GROUP)
get_target_property(sources takt SOURCES)
foreach(source IN LISTS sources)
  get_source_file_property(group ${source} UNITY_GROUP)
  if(NOT group AND source MATCHES "(^|/)(arena|scheduler|tasks|signals|heap|memory|world|inspect)/[^/]*$")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP core)
  elseif(NOT group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP gameplay)
  endif()
endforeach()
