target_sources(takt PRIVATE inbox.cpp)
