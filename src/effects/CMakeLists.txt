target_sources(takt PRIVATE audio.cpp canvas.cpp music.cpp smooth.cpp)
