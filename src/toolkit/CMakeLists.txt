target_sources(takt PRIVATE ease.cpp exclusive.cpp skip.cpp tween.cpp)
