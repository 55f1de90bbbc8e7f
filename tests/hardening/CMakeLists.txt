takt_test(hardening SOURCES allocation_test.cpp counting_new.cpp poison_test.cpp)
# The replaced operators must not be inlined into their callers.
set_source_files_properties(counting_new.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
