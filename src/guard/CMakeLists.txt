# Static, so that the replaced operator new ends up in the program itself.
takt_library(guard STATIC heap_guard.cpp operators.cpp watch_ledger.cpp)
target_include_directories(takt_guard PRIVATE ${PROJECT_SOURCE_DIR}/src)
