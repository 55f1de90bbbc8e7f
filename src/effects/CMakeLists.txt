target_sources(takt PRIVATE audio.cpp canvas.cpp smooth.cpp)
