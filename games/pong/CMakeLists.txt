takt_game(pong SOURCES draw.cpp rules.cpp scenes.cpp)
