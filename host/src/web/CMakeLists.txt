if(NOT EMSCRIPTEN)
  return()
endif()

target_sources(takt_host PRIVATE browser.cpp loop.cpp)

# A game becomes NAME.wasm and NAME.js, which defines the function that packaging/web/page.js starts it with.
# SDL's sound calls autoResumeAudioContext and dynCall, but does not ask the linker for them.
target_link_options(takt_host INTERFACE
  -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=taktProgram -sINVOKE_RUN=0
  -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=FS,callMain,autoResumeAudioContext,dynCall
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB)
