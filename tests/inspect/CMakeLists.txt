find_package(Threads REQUIRED)
takt_test(inspect SOURCES observer_test.cpp seams_test.cpp view_test.cpp waiting_test.cpp LIBRARIES Threads::Threads)
