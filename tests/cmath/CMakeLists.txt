if(TARGET takt::cmath)
  takt_test(library LIBRARIES takt::cmath ${CMAKE_DL_LIBS})
endif()
