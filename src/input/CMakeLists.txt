target_sources(takt PRIVATE bindings.cpp controls.cpp input_mapper.cpp pacer.cpp script.cpp text.cpp)
