cmake_minimum_required(VERSION 3.25)
project(scripts LANGUAGES CXX)

find_package(takt REQUIRED COMPONENTS host)
takt_add_game(scripts SOURCES main.cpp)
install(FILES /usr/share/fonts/opentype/ipafont-gothic/ipag.ttf /usr/share/fonts/truetype/noto/NotoColorEmoji.ttf
              /usr/share/fonts/truetype/lohit-devanagari/Lohit-Devanagari.ttf DESTINATION . COMPONENT scripts)
