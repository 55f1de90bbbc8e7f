if(CMAKE_CROSSCOMPILING)
  return()
endif()

find_package(rapidcheck REQUIRED)
add_executable(model_test main.cpp model.cpp program.cpp real.cpp)
target_link_libraries(model_test PRIVATE takt::takt rapidcheck)
takt_own_code(model_test)

add_test(NAME Model.AgreesWithTheSchedulerOnRandomPrograms COMMAND model_test)
set_tests_properties(Model.AgreesWithTheSchedulerOnRandomPrograms PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=3000")
