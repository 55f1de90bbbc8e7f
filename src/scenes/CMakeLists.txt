target_sources(takt PRIVATE builder.cpp director.cpp save_calls.cpp scene_list.cpp simulation.cpp)
