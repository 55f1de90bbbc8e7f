takt_test(input SOURCES controls_test.cpp mapper_test.cpp pacing_test.cpp script_test.cpp)
