# CMake reads this after the first project() of each build that ./package makes: a library's, Takt's or a game's.
include_guard(GLOBAL)

# Asserts and std::source_location put file names into the program. Of two maps that fit a file, g++ takes the last.
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH takt_checkout)
foreach(takt_folder IN ITEMS "$ENV{HOME}" "${takt_checkout}" "${TAKT_CHECKOUT}" "${CMAKE_SOURCE_DIR}" "${CMAKE_BINARY_DIR}")
  if(IS_ABSOLUTE "${takt_folder}")
    add_compile_options("-ffile-prefix-map=${takt_folder}/=")
  endif()
endforeach()

# SDL names libsamplerate without its folder.
list(TRANSFORM CMAKE_PREFIX_PATH APPEND /lib OUTPUT_VARIABLE takt_library_folders)
link_directories(${takt_library_folders})

# The linker drops what is not used. A fused multiply-add would give a library such as Box2D other results.
add_compile_options(-ffp-contract=off)
if(NOT WIN32)
  add_compile_options(-ffunction-sections -fdata-sections)
endif()

# Debian 12's MinGW and Clang's own headers both define this function, and one includes a header that the other shuns.
if(WIN32)
  add_compile_definitions(__INTRINSIC_DEFINED___cpuidex _CLANG_DISABLE_CRT_DEPRECATION_WARNINGS)
endif()

# A game's libraries get what takt::takt passes on, so that their malloc rewinds and their statics do not.
# On Linux the linker sees to that.
if((WIN32 OR EMSCRIPTEN) AND (TAKT_IS_LOGIC OR (TAKT_PACKAGING AND NOT PROJECT_NAME STREQUAL "takt")))
  add_compile_options("SHELL:-include \"${takt_checkout}/include/takt/detail/heap/c_heap.h\"")
  if(EMSCRIPTEN)
    add_compile_options(-matomics -mbulk-memory)
  endif()
endif()
