target_sources(takt PRIVATE early_end.cpp ease.cpp exclusive.cpp skip.cpp toggling.cpp tween.cpp)
