# Emscripten's own toolchain file, with what Takt and every library that it links must agree on.
execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE takt_emscripten OUTPUT_STRIP_TRAILING_WHITESPACE
                COMMAND_ERROR_IS_FATAL ANY)
include(${takt_emscripten}/cmake/Modules/Platform/Emscripten.cmake)

# C needs the flag too: libpng and FreeType use longjmp, which is built on the same instructions.
set(CMAKE_C_FLAGS_INIT -fwasm-exceptions)
set(CMAKE_CXX_FLAGS_INIT -fwasm-exceptions)
