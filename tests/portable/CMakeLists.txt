# A game's rules need no library, so their checksum can be compared on platforms that the host is not built for.
if(TARGET vault_game)
  takt_test(library LIBRARIES vault_game)
else()
  file(GLOB vault CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/games/vault/*.cpp)
  list(FILTER vault EXCLUDE REGEX "/main\\.cpp$")
  takt_test(portable SOURCES ${vault})
  target_include_directories(portable_test PRIVATE ${PROJECT_SOURCE_DIR}/games)
endif()
