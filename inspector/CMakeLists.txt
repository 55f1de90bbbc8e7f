set(TAKT_IMGUI_TARGET "" CACHE STRING "Your own Dear ImGui, if the inspector is not to use the system's")
if(NOT TAKT_IMGUI_TARGET)
  takt_find_modules(takt_imgui imgui)
  set(TAKT_IMGUI_TARGET PkgConfig::takt_imgui)
endif()

# Static, since ImGui keeps its context in a global, and the program must not get a second copy.
takt_library(inspector STATIC src/costs.cpp src/inspector.cpp src/lanes.cpp src/task_tree.cpp)
target_link_libraries(takt_inspector PUBLIC ${TAKT_IMGUI_TARGET})
