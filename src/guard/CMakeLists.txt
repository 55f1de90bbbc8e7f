# Static, so that its malloc ends up in the program itself.
takt_library(guard STATIC heap_guard.cpp ledger.cpp malloc.cpp rehearsal.cpp)
set_source_files_properties(malloc.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(takt_guard PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(takt_guard PRIVATE $<TARGET_PROPERTY:takt,COMPILE_DEFINITIONS>)
target_link_libraries(takt_guard PRIVATE ${CMAKE_DL_LIBS})
