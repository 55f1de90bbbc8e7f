file(GLOB assets RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS levels/*.txt sounds/*.ogg)
takt_game(tower
  SOURCES body.cpp climb.cpp dialogue.cpp draw_figures.cpp draw_hud.cpp draw_scenery.cpp effects.cpp enemies.cpp
          game.cpp hero.cpp invite.cpp level.cpp menu.cpp moth.cpp options.cpp progress.cpp props.cpp saved_climbs.cpp
          stage.cpp title.cpp
  LIBRARIES takt::json takt::kit
  ASSETS ${assets} icon.png
  ICON icon.png)

add_executable(tower_shipped shipped.cpp)
target_link_libraries(tower_shipped PRIVATE tower_game takt::host)
takt_own_code(tower_shipped)
