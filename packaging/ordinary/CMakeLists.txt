# For ../check: ordinary C and C++, which must do the same on every target.
cmake_minimum_required(VERSION 3.25)
project(ordinary LANGUAGES C CXX)

find_package(takt CONFIG REQUIRED COMPONENTS host)
add_library(counter STATIC counter.c)
takt_add_game(ordinary SOURCES main.cpp)
target_link_libraries(ordinary PRIVATE counter)
