# The program is NAME.js, which is installed as on any target, and NAME.wasm. takt::host has the linker's flags.
function(takt_package_game name icon)
  install(FILES "$<TARGET_FILE_DIR:${name}>/${name}.wasm" DESTINATION . COMPONENT ${name} EXCLUDE_FROM_ALL)
  install(FILES "${icon}" RENAME favicon.png DESTINATION . COMPONENT ${name} EXCLUDE_FROM_ALL)
endfunction()
