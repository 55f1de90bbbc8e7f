target_sources(takt PRIVATE checksum.cpp constants.cpp rewind.cpp validate.cpp world.cpp)
