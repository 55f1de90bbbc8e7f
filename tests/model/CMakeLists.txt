if(CMAKE_CROSSCOMPILING)
  return()
endif()

find_package(rapidcheck REQUIRED)
add_executable(model_test generate.cpp main.cpp model.cpp model_owners.cpp program.cpp real.cpp real_owners.cpp)
target_link_libraries(model_test PRIVATE takt::takt rapidcheck)
takt_own_code(model_test)

# A program takes some thirty times as long in a debug build with sanitizers.
set(programs 5000)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  set(programs 600)
endif()
add_test(NAME Model.AgreesWithTheSchedulerOnRandomPrograms COMMAND model_test)
set_tests_properties(Model.AgreesWithTheSchedulerOnRandomPrograms PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=${programs}")
