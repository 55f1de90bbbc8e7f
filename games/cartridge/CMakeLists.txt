takt_game(cartridge SOURCES cutscene.cpp draw.cpp garden.cpp scenes.cpp ASSETS pop.wav sprites.png)
