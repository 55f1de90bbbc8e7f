takt_find_modules(takt_kit_modules pugixml zlib libzstd)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*/*.cpp)
takt_library(kit ${sources})
target_include_directories(takt_kit PRIVATE src)
target_link_libraries(takt_kit PRIVATE PkgConfig::takt_kit_modules b64 $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

find_path(TAKT_STB stb_image.h PATH_SUFFIXES stb REQUIRED DOC "The folder of the stb headers")
target_include_directories(takt_kit SYSTEM PRIVATE ${TAKT_STB})
set(stb STB_IMAGE_STATIC STB_IMAGE_IMPLEMENTATION STBI_NO_STDIO STBI_NO_HDR STBI_NO_LINEAR STBI_NO_PIC STBI_NO_PSD STBI_NO_SIMD)
set_source_files_properties(src/files/image_size.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS "${stb}"
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)  # g++ finds that in stb
