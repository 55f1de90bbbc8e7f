if(NOT TAKT_BUILD_GAMES)
  return()
endif()

takt_test(library LIBRARIES cartridge_game grove_game pong_game swarm_game tower_game vault_game takt::saves takt::tbb)

# Each walkthrough gives one checksum with every compiler and setting. A change to a game's rules changes it.
function(pin name game last_line)
  add_test(NAME Walkthrough.${name}
    COMMAND ${game} --headless --script ${PROJECT_SOURCE_DIR}/games/${game}/walkthrough.txt ${ARGN})
  set_tests_properties(Walkthrough.${name} PROPERTIES PASS_REGULAR_EXPRESSION "^${last_line}\n$")
  if(name STREQUAL game AND CMAKE_BUILD_TYPE STREQUAL "Release")
    add_test(NAME SaveAnywhere.${game} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/save-anywhere $<TARGET_FILE:${game}>
      ${PROJECT_SOURCE_DIR}/games/${game}/walkthrough.txt ${last_line} 20)
  endif()
endfunction()

pin(vault vault "frame 1674 checksum 5f407f2b45b412b2" --check)
pin(pong pong "frame 4748 checksum a797328713586df5" --check)
pin(cartridge cartridge "frame 1651 checksum 99eca472bf01ff44" --check)
pin(tower tower "frame 9422 checksum 2109c3f02d47bceb" --check)
pin(grove grove "frame 3248 checksum 9088a9d79ce50861" --check)
pin(swarm swarm "frame 6403 checksum 0f1fc8d83192dde0" --threads 1)
pin(swarm_start swarm "frame 900 checksum 554daa4630cfdf0a" --frames 900 --check)
if(CMAKE_BUILD_TYPE STREQUAL "Release")  # a debug build needs minutes for these
  pin(swarm_checked swarm "frame 6403 checksum 0f1fc8d83192dde0" --check)
  foreach(threads IN ITEMS 2 3 8)
    pin(swarm_on_${threads}_threads swarm "frame 6403 checksum 0f1fc8d83192dde0" --threads ${threads})
  endforeach()
  set_tests_properties(Walkthrough.swarm_on_2_threads Walkthrough.swarm_on_8_threads SaveAnywhere.swarm
    PROPERTIES LABELS long)
else()
  set_tests_properties(Walkthrough.swarm PROPERTIES LABELS long)
endif()

add_executable(soak soak.cpp)
target_link_libraries(soak PRIVATE cartridge_game grove_game pong_game swarm_game tower_game vault_game)
target_compile_definitions(soak PRIVATE GAMES_FOLDER="${PROJECT_SOURCE_DIR}/games")
takt_own_code(soak)
add_test(NAME Soak.HalfAMinute COMMAND soak 0.5)

# The script chooses pong, and the replay of it is then given to the menu.
add_test(NAME Menu.PlaysTheReplayOfTheGameThatItStarted COMMAND sh -ec [[
  printf '1 tap down\n3 tap confirm\n' >choice.txt
  recorded=$("$0" --headless --script choice.txt --frames 90 --record chosen.replay | tail -n 1)
  replayed=$("$0" --headless --replay chosen.replay)
  test "$replayed" = "$recorded" && test "${replayed% checksum*}" = "frame 90"
]] $<TARGET_FILE:menu>)

add_test(NAME Menu.LoadsASaveInItsGameAndSavesOnlyANamedOne COMMAND sh -ec [[
  rm -f pong.save
  saved=$("$1" --headless --frames 90 --save pong.save)
  test "$("$0" --headless --load pong.save)" = "$saved"
  "$0" --headless --frames 1 --save pong.save 2>&1 | grep -q 'needs a game'
]] $<TARGET_FILE:menu> $<TARGET_FILE:pong>)
