if(NOT TAKT_BUILD_CMATH)
  return()
endif()

file(STRINGS functions.hpp lines REGEX "X\\([a-z]")
string(REGEX MATCHALL "X\\([a-z0-9]+" doubles "${lines}")
list(TRANSFORM doubles REPLACE "X\\(" "")
list(APPEND doubles sincos)
list(TRANSFORM doubles APPEND f OUTPUT_VARIABLE floats)
set(functions ${doubles} ${floats})

# Static, so that its functions end up in the program itself.
takt_library(cmath STATIC)
set_target_properties(takt_cmath PROPERTIES UNITY_BUILD OFF DISABLE_PRECOMPILE_HEADERS ON)
target_include_directories(takt_cmath PRIVATE ${PROJECT_SOURCE_DIR}/src)

# Or the compiler would work some results out by itself, and which ones would depend on its options.
list(TRANSFORM functions PREPEND -fno-builtin- OUTPUT_VARIABLE flags)
target_compile_options(takt_cmath PUBLIC ${flags} -fmath-errno)

if(EMSCRIPTEN)  # whose C library is musl
  file(CONFIGURE OUTPUT nothing.cpp CONTENT "")
  target_sources(takt_cmath PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/nothing.cpp)
elseif(MINGW)
  find_library(TAKT_MUSL_MATH takt_musl REQUIRED DOC "musl's mathematics with Takt's prefix, which ./package builds")
  target_sources(takt_cmath PRIVATE cmath.cpp)
  target_link_libraries(takt_cmath PRIVATE ${TAKT_MUSL_MATH})
  target_compile_definitions(takt_cmath PUBLIC __CRT__NO_INLINE)
  list(APPEND functions sqrt)
  list(TRANSFORM functions PREPEND LINKER:--wrap= OUTPUT_VARIABLE flags)
  target_link_options(takt_cmath INTERFACE ${flags})
else()
  find_file(TAKT_MUSL libc.a PATHS /usr/lib/${CMAKE_SYSTEM_PROCESSOR}-linux-musl /usr/lib/musl/lib
            /usr/${CMAKE_SYSTEM_PROCESSOR}-linux-musl/lib64 NO_DEFAULT_PATH DOC "musl's static C library")
  if(NOT TAKT_MUSL OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    message(FATAL_ERROR "takt::cmath needs musl's libc.a. Install musl-dev, or name the file with -DTAKT_MUSL. With "
                        "-DTAKT_BUILD_CMATH=OFF games get the system's <cmath>, which differs between machines.")
  endif()
  # The linker picks what these functions need. Then all of it gets a prefix, and so clashes with nothing.
  list(TRANSFORM functions PREPEND -Wl,--undefined= OUTPUT_VARIABLE flags)
  add_custom_command(OUTPUT musl.o
    COMMAND ${CMAKE_CXX_COMPILER} -r -nostdlib ${flags} ${TAKT_MUSL} -o picked.o
    COMMAND ${CMAKE_OBJCOPY} --prefix-symbols=takt_musl_ --strip-debug picked.o
    COMMAND ${CMAKE_OBJCOPY} --redefine-sym=takt_musl__GLOBAL_OFFSET_TABLE_=_GLOBAL_OFFSET_TABLE_ picked.o musl.o
    DEPENDS ${TAKT_MUSL} VERBATIM)
  target_sources(takt_cmath PRIVATE cmath.cpp ${CMAKE_CURRENT_BINARY_DIR}/musl.o)
  target_link_libraries(takt_cmath PRIVATE ${CMAKE_DL_LIBS})
  # They are exported for a scene library, which is loaded later.
  list(TRANSFORM functions PREPEND LINKER:--export-dynamic-symbol= OUTPUT_VARIABLE flags)
  target_link_options(takt_cmath INTERFACE LINKER:--undefined=takt_cmath ${flags})
endif()
