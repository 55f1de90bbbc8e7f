takt_game(vault SOURCES draw.cpp hero.cpp map.cpp mechanisms.cpp scenes.cpp)
