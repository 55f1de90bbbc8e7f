add_library(takt)
add_library(takt::takt ALIAS takt)

target_include_directories(takt
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_features(takt PUBLIC cxx_std_20)
# A fused multiply-add rounds differently, and whether there is one depends on compiler and processor.
# Game logic needs the flag as much as Takt does, so it is passed on.
if(MSVC)  # or clang-cl, which takes Clang's own flags only with this prefix
  target_compile_options(takt PUBLIC $<$<COMPILE_LANG_AND_ID:CXX,Clang>:/clang:-ffp-contract=off>)
else()
  target_compile_options(takt PUBLIC $<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-ffp-contract=off>)
  target_compile_options(takt PUBLIC $<$<COMPILE_LANG_AND_ID:CXX,Clang>:-fcoro-aligned-allocation>)
endif()
# g++ 12 gives this warning, wrongly, for a coroutine that has a lambda among its locals.
target_compile_options(takt PUBLIC $<$<AND:$<COMPILE_LANG_AND_ID:CXX,GNU>,$<VERSION_LESS:$<CXX_COMPILER_VERSION>,13>>:-Wno-subobject-linkage>)
# Without this g++ would inline none of the library's functions into one another.
target_compile_options(takt PRIVATE $<$<AND:$<CXX_COMPILER_ID:GNU>,$<PLATFORM_ID:Linux>>:-fno-semantic-interposition>)
takt_offer(takt takt)

# Or a reloaded scene library would get the old one's inline variables and statics.
target_compile_options(takt INTERFACE "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-gnu-unique;-DTAKT_NO_GNU_UNIQUE>")

# batch(NAME FOLDER...) adds the folders' sources, which are compiled as one.
function(batch name)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  list(FILTER sources EXCLUDE REGEX "/heap/(c_heap|statics)\\.cpp$")  # not for every linker
  target_sources(takt PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
endfunction()

set_target_properties(takt PROPERTIES UNITY_BUILD_MODE GROUP)
batch(core base arena scheduler errors tasks scopes signals memory heap world inspect)
batch(gameplay scenes input graphics audio inbox parallel toolkit replay debug)
# A program that does not lead the linker to World::snapshot keeps the ordinary heap.
batch(rewinding rewind)
set_source_files_properties(world/rewind.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The heap's settings, and the optional targets.
takt_add_subdirectories()
