takt_test(hardening SOURCES counting_new.cpp)
# The replaced operators must not be inlined into their callers.
set_source_files_properties(counting_new.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
