if(MSVC)
  return()
elseif(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  set(flags -ferror-limit=0)
elseif(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  set(also "g\\+\\+ 12")
endif()

add_test(NAME Misuse.IsACompileErrorWithAHint
  COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} "-DFLAGS=${flags}" "-DALSO=${also}"
          -DINCLUDE=${PROJECT_SOURCE_DIR}/include -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/refused.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
