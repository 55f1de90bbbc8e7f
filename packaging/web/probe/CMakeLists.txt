cmake_minimum_required(VERSION 3.25)
project(probe LANGUAGES CXX)

find_package(takt REQUIRED COMPONENTS host)
takt_add_game(probe SOURCES main.cpp)
