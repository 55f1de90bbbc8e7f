find_package(Threads REQUIRED)
takt_test(guard SOURCES guard_test.cpp LIBRARIES takt::guard Threads::Threads)
