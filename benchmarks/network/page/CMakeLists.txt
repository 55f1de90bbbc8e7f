# For ./benchmark --browser, which packages it as a game.
cmake_minimum_required(VERSION 3.25)
project(guards LANGUAGES CXX)

find_package(takt CONFIG REQUIRED COMPONENTS host net)
takt_add_game(guards SOURCES main.cpp)
target_link_libraries(guards PRIVATE takt::net)
