# Emscripten's own toolchain file, with what Takt and every library that it links must agree on.
if(NOT takt_emscripten)
  execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE takt_emscripten OUTPUT_STRIP_TRAILING_WHITESPACE
                  COMMAND_ERROR_IS_FATAL ANY)
endif()
# Each try_compile reads this file again, and would run a tool to learn each of these.
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES takt_emscripten EMSCRIPTEN_VERSION CMAKE_C_COMPILER_VERSION
    CMAKE_CXX_COMPILER_VERSION)
include(${takt_emscripten}/cmake/Modules/Platform/Emscripten.cmake)

# C needs the flag too: FreeType uses longjmp, which is built on the same instructions.
set(CMAKE_C_FLAGS_INIT -fwasm-exceptions)
set(CMAKE_CXX_FLAGS_INIT -fwasm-exceptions)
