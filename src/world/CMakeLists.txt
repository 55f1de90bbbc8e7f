target_sources(takt PRIVATE checksum.cpp rewind.cpp world.cpp)
