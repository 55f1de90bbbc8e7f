target_sources(takt PRIVATE directory.cpp heap_blocks.cpp held.cpp loans.cpp source.cpp)
