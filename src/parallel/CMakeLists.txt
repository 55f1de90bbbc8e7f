target_sources(takt PRIVATE buffer.cpp stage.cpp stage_run.cpp)
