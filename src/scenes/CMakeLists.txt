target_sources(takt PRIVATE bests.cpp builder.cpp director.cpp picture.cpp save_calls.cpp save_code.cpp save_desk.cpp scene_list.cpp
               simulation.cpp)
