target_sources(takt PRIVATE checksum.cpp constants.cpp fingerprint.cpp tracking.cpp validate.cpp world.cpp)
takt_sources_apart(rewind.cpp)
