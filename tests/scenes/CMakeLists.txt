takt_test(scenes SOURCES ask_test.cpp audio_test.cpp canvas_test.cpp stack_test.cpp)
