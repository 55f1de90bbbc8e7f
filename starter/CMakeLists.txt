# Copy this folder to begin a game. docs/tutorial.md walks through it.
cmake_minimum_required(VERSION 3.25)
project(stars LANGUAGES CXX)

set(TAKT_CHECKOUT "" CACHE PATH "A checkout of Takt to build with the game. If empty, an installed Takt is used")
if(TAKT_CHECKOUT)
  set(TAKT_BUILD_HOST_TOOLS ON CACHE BOOL "")
  add_subdirectory(${TAKT_CHECKOUT} takt)
else()
  find_package(takt CONFIG COMPONENTS host_tools json)
  if(NOT takt_FOUND)
    message(FATAL_ERROR "Takt is not found. Give CMake -DTAKT_CHECKOUT=<its folder>, or install it as docs/embedding.md shows.")
  endif()
endif()

# To ship files with the game, add ASSETS and their folder. docs/shipping.md has the rest.
takt_add_game(stars SOURCES main.cpp)
