takt_game(grove
  SOURCES draw.cpp foes.cpp game.cpp hero.cpp room.cpp title.cpp village.cpp
  LIBRARIES takt::json takt::kit
  ASSETS content)
