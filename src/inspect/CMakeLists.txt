target_sources(takt PRIVATE describe_wait.cpp observer.cpp text.cpp views.cpp)
