# The guard replaces malloc, so it stays out of library_test. The host's tests link it anyway.
if(TAKT_BUILD_HOST_TOOLS)
  takt_test(host LIBRARIES takt::guard takt::net)
else()
  takt_test(guard LIBRARIES takt::guard takt::net)
endif()
