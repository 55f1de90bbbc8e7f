# CMake reads this after the first project() of each build that ./package makes: a library's, Takt's or a game's.
include_guard(GLOBAL)

# Asserts and std::source_location put file names into the program. Of two maps that fit a file, g++ takes the last.
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH takt_checkout)
foreach(takt_folder IN ITEMS "$ENV{HOME}" "${takt_checkout}" "${TAKT_CHECKOUT}" "${CMAKE_SOURCE_DIR}" "${CMAKE_BINARY_DIR}")
  if(IS_ABSOLUTE "${takt_folder}")
    add_compile_options("-ffile-prefix-map=${takt_folder}/=")
  endif()
endforeach()

# The linker drops what is not used. A fused multiply-add would give a library such as Box2D other results.
add_compile_options(-ffp-contract=off)
if(NOT WIN32)
  add_compile_options(-ffunction-sections -fdata-sections)
endif()
