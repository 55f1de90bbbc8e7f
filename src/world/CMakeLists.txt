target_sources(takt PRIVATE checksum.cpp rewind.cpp validate.cpp world.cpp)
