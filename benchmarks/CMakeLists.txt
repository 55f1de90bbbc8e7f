option(TAKT_BENCHMARK_PEERS "Also measure Boost.Context and LuaJIT (needs both)" OFF)

find_package(benchmark REQUIRED)

add_executable(scheduler_benchmark bare.cpp guards.cpp hitches.cpp report.cpp rewind.cpp scaling.cpp switch.cpp takt.cpp)
target_link_libraries(scheduler_benchmark PRIVATE takt::takt benchmark::benchmark)
takt_own_code(scheduler_benchmark)

foreach(program IN ITEMS growth heap_instructions instructions)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE takt::takt)
  takt_own_code(${program})
endforeach()

target_link_libraries(heap_instructions PRIVATE ${CMAKE_DL_LIBS})

if(TARGET tower_game)
  add_executable(checks_benchmark checks.cpp)
  target_link_libraries(checks_benchmark PRIVATE tower_game)
  target_compile_definitions(checks_benchmark PRIVATE TOWER_FOLDER="${PROJECT_SOURCE_DIR}/games/tower")
  takt_own_code(checks_benchmark)
endif()

add_executable(history_benchmark history.cpp)
target_link_libraries(history_benchmark PRIVATE takt::takt)
takt_own_code(history_benchmark)

if(TAKT_BENCHMARK_PEERS)
  find_package(Boost REQUIRED COMPONENTS context)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(luajit REQUIRED IMPORTED_TARGET luajit)
  target_sources(scheduler_benchmark PRIVATE boost_context.cpp luajit.cpp)
  target_link_libraries(scheduler_benchmark PRIVATE Boost::context PkgConfig::luajit)
endif()

takt_add_subdirectories()
