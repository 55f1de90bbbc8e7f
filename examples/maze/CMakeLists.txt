# A game with a Tiled map, for an installed Takt. docs/kit.md walks through it.
cmake_minimum_required(VERSION 3.25)
project(maze LANGUAGES CXX)

find_package(takt REQUIRED COMPONENTS host_tools kit)
takt_add_game(maze SOURCES main.cpp ASSETS content)
target_link_libraries(maze PRIVATE takt::kit)
