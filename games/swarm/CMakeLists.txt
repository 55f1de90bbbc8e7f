find_package(box2d REQUIRED)
takt_game(swarm SOURCES boss.cpp bullets.cpp draw.cpp rocks.cpp scenes.cpp ship.cpp box2d_memory.cpp LIBRARIES box2d::box2d)
