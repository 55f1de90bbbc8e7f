# Links one static program with an icon, UTF-8 as its code page, and no console window.
function(takt_package_game name icon)
  set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  set(resources "${CMAKE_CURRENT_BINARY_DIR}/${name}-resources")
  configure_file("${here}/game.rc" "${resources}/game.rc" COPYONLY)
  configure_file("${here}/game.manifest" "${resources}/game.manifest" COPYONLY)
  add_custom_command(OUTPUT "${resources}/game.o"
    COMMAND icotool --create --output=game.ico "--raw=${icon}"
    COMMAND ${CMAKE_RC_COMPILER} game.rc game.o
    DEPENDS "${icon}" "${resources}/game.rc" "${resources}/game.manifest"
    WORKING_DIRECTORY "${resources}" VERBATIM)

  target_sources(${name} PRIVATE "${here}/console.cpp" "${resources}/game.o")
  set_source_files_properties("${here}/console.cpp" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_options(${name} PRIVATE -s)
  set_target_properties(${name} PROPERTIES WIN32_EXECUTABLE ON)
endfunction()
