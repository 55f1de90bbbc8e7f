target_sources(takt PRIVATE
  bindings.cpp control_names.cpp controls.cpp input_mapper.cpp input_mapper_requests.cpp pacer.cpp rebinding.cpp
  script.cpp seat_requests.cpp settings.cpp text.cpp)
