add_test(NAME Docs.QuoteCompiledCodeAndLinkToWhatExists
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
add_test(NAME Docs.ListEveryHeaderNameFlagAndPage
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/reference.cmake)
