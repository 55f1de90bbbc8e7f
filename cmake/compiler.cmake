if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR " Clang ${CMAKE_CXX_COMPILER_VERSION} lacks parts of C++20 that Takt needs: use Clang 16 or later, "
                      "as with -DCMAKE_CXX_COMPILER=clang++-19.")
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  message(WARNING
    "g++ ${CMAKE_CXX_COMPILER_VERSION} miscompiles some coroutines. Takt builds and passes its tests with it, "
    "but your own tasks are safer with g++ 13 or later, or Clang 19 (-DCMAKE_CXX_COMPILER=clang++-19). "
    "docs/limits.md says what to avoid.")
endif()

include(${CMAKE_CURRENT_LIST_DIR}/exports.cmake)

option(TAKT_QUICK_BUILD "Take the short cuts that make a build for testing cheap (GCC or Clang, on Linux)" OFF)
option(TAKT_PRECOMPILE "Precompile the standard headers for Takt's own sources (GCC or Clang, on Linux)" OFF)
mark_as_advanced(TAKT_QUICK_BUILD TAKT_PRECOMPILE)
if(TAKT_QUICK_BUILD)
  set(TAKT_PRECOMPILE ON)
endif()

# Settings for Takt's own targets. None of them reaches a user's code.
# Sources are compiled in batches, since most of a file's time goes to the headers that all of them share.
# With TAKT_PRECOMPILE a target uses the precompiled standard headers, unless it names its own after PRECOMPILE.
function(takt_own_code target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" PRECOMPILE)
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ${TAKT_UNITY_BUILD}
    UNITY_BUILD_BATCH_SIZE 32
    CXX_EXTENSIONS OFF
    CXX_SCAN_FOR_MODULES OFF
    COMPILE_WARNING_AS_ERROR ${TAKT_WARNINGS_AS_ERRORS})
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # Where it inlines the move of a long std::string, it warns of the branch for short ones.
    target_compile_options(${target} PRIVATE -Wno-array-bounds -Wno-stringop-overflow -Wno-stringop-overread)
  endif()
  if(TAKT_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    # It is meant for headers, and g++ takes each source of a batch for one. takt::takt turns it off for g++ 12.
    target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
  endif()
  if(TAKT_PRECOMPILE)
    # A precompiled header fits only code with its flags, so all get those that some need.
    target_compile_options(${target} PRIVATE -fPIC -pthread)
    if(arg_PRECOMPILE)
      target_precompile_headers(${target} PRIVATE ${arg_PRECOMPILE})
    else()
      target_precompile_headers(${target} REUSE_FROM takt_standard_headers)
    endif()
  endif()
endfunction()

if(TAKT_QUICK_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_FLAGS MATCHES "sanitize=[a-z,]*undefined")
  add_compile_options(-fsanitize-ignorelist=${CMAKE_CURRENT_LIST_DIR}/unsanitized.txt)
endif()

if(TAKT_PRECOMPILE)
  # Takt's own headers are not precompiled, so that a missing include of one of them stays an error.
  file(CONFIGURE OUTPUT empty.cpp CONTENT "")
  add_library(takt_standard_headers OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
  target_compile_features(takt_standard_headers PRIVATE cxx_std_20)
  target_compile_options(takt_standard_headers PRIVATE -ffp-contract=off $<$<CXX_COMPILER_ID:Clang>:-fcoro-aligned-allocation>)
  takt_own_code(takt_standard_headers PRECOMPILE ${CMAKE_CURRENT_LIST_DIR}/standard_headers.hpp)
endif()

if(TAKT_QUICK_BUILD)
  include(CheckLinkerFlag)
  check_linker_flag(CXX -fuse-ld=lld TAKT_HAS_LLD)
  if(TAKT_HAS_LLD)
    add_link_options(-fuse-ld=lld)
  endif()
endif()

# takt_add_subdirectories([PARENT]) adds each folder here, or in PARENT, that has a CMakeLists.txt.
function(takt_add_subdirectories)
  file(GLOB lists CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${ARGN}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    cmake_path(NORMAL_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# takt_find_modules(NAME MODULE...) makes the target PkgConfig::NAME, which the installed package can make again.
function(takt_find_modules name)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(${name} REQUIRED IMPORTED_TARGET GLOBAL ${ARGN})
  list(JOIN ARGN " " modules)
  set_property(GLOBAL APPEND_STRING PROPERTY takt_module_table "  set(takt_modules_of_${name} ${modules})\n")
endfunction()

# takt_library(NAME SOURCE...) makes the optional target takt::NAME, whose headers lie in ./include if not
# with the core's.
function(takt_library name)
  add_library(takt_${name} ${ARGN})
  add_library(takt::${name} ALIAS takt_${name})
  target_link_libraries(takt_${name} PUBLIC takt::takt)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
    target_include_directories(takt_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  endif()
  takt_offer(takt_${name} ${name})
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT TAKT_INSTALL)  # a subproject builds only what is linked
    set_target_properties(takt_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

# Settings for a library that users link, as takt::NAME whether it is installed or not.
function(takt_offer target name)
  takt_own_code(${target})
  target_compile_definitions(${target} PRIVATE TAKT_OWN_LIBRARY)
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name}
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>
    POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET default
    WINDOWS_EXPORT_ALL_SYMBOLS ON)
  set_property(GLOBAL APPEND PROPERTY takt_offered ${target})
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "SHARED_LIBRARY" AND NOT WIN32)
    takt_export_only_public(${target})
  endif()
endfunction()
