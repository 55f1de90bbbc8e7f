target_sources(takt PRIVATE director.cpp scene_list.cpp simulation.cpp)
