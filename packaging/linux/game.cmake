# A Linux program has no icon of its own. The window shows `Game::icon`.
function(takt_package_game name icon)
  target_sources(${name} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/older_libc.cpp")
  target_link_options(${name} PRIVATE -static-libstdc++ -static-libgcc -s LINKER:--gc-sections LINKER:--as-needed)
  set_target_properties(${name} PROPERTIES SKIP_BUILD_RPATH ON)
endfunction()
