
# The linker takes each of these only if it is needed. The weak operators must come before the strong.
set_source_files_properties(operators.cpp strong_operators.cpp c_heap.cpp statics.cpp TARGET_DIRECTORY takt
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS $<$<NOT:$<BOOL:${WIN32}>>:-fvisibility=default>)
if(MSVC OR APPLE)  # whose linkers have no --wrap
  return()
endif()
target_sources(takt PRIVATE c_heap.cpp statics.cpp)

set(wrapped __cxa_guard_acquire __cxa_guard_release __cxa_guard_abort)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_EXE_LINKER_FLAGS MATCHES "(^| )-static( |$)")
  list(APPEND wrapped malloc calloc realloc free aligned_alloc posix_memalign malloc_usable_size)
  target_compile_definitions(takt PRIVATE TAKT_WRAPS_MALLOC)
else()
  target_compile_options(takt INTERFACE "SHELL:-include takt/detail/heap/c_heap.h")
endif()

# Only with these does Clang guard the first use of a static in WebAssembly.
if(EMSCRIPTEN)
  target_compile_options(takt INTERFACE -matomics -mbulk-memory)
endif()

# A library that comes after Takt on the command line may be the first to need a wrapper.
list(TRANSFORM wrapped PREPEND "--wrap=")
list(JOIN wrapped "," flags)
string(APPEND flags ",--undefined=__wrap_malloc,--undefined=__wrap___cxa_guard_acquire")
target_link_options(takt PUBLIC "LINKER:${flags}")
set_property(GLOBAL PROPERTY takt_link_flags "-Wl,${flags}")

# Under Clang, ThreadSanitizer's own operator new is strong, and AddressSanitizer's makes Takt's strong. A program's
# own must still link.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_FLAGS MATCHES "sanitize=[a-z,]*thread")
  target_link_options(takt INTERFACE --driver-mode=gcc)  # only as a C compiler does Clang 19 leave that one out
  set(libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER libraries INCLUDE REGEX "^((std)?c\\+\\+|m)$")
  target_link_libraries(takt INTERFACE ${libraries})
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_FLAGS MATCHES "sanitize=[a-z,]*address")
  target_link_options(takt INTERFACE LINKER:--allow-multiple-definition)
endif()
