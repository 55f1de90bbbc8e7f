# A game's rules need no library, so their checksum can be compared on platforms that the host is not built for.
set(vault ${PROJECT_SOURCE_DIR}/games/vault)
takt_test(portable SOURCES checksum_test.cpp)
target_include_directories(portable_test PRIVATE ${PROJECT_SOURCE_DIR}/games)
if(TARGET vault_game)
  target_link_libraries(portable_test PRIVATE vault_game)
else()
  target_sources(portable_test PRIVATE ${vault}/draw.cpp ${vault}/hero.cpp ${vault}/map.cpp ${vault}/mechanisms.cpp ${vault}/scenes.cpp)
endif()
