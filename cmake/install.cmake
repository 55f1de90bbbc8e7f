include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/takt)

# An export file for each target, so that asking for one component needs no other's dependencies.
get_property(offered GLOBAL PROPERTY takt_offered)
get_property(takt_dependency_table GLOBAL PROPERTY takt_module_table)
set(takt_components "")
foreach(target IN LISTS offered)
  get_target_property(name ${target} EXPORT_NAME)
  get_target_property(folder ${target} SOURCE_DIR)
  install(TARGETS ${target} EXPORT ${name}-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${name}-targets NAMESPACE takt:: DESTINATION ${package_folder})
  if(EXISTS ${folder}/include)
    install(DIRECTORY ${folder}/include/ TYPE INCLUDE)
  endif()

  # What takt-config.cmake must find first. An entry in a generator expression is for this build only.
  get_property(private_links TARGET ${target} PROPERTY LINK_LIBRARIES)
  get_property(public_links TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
  set(links ${private_links} ${public_links})
  list(FILTER links INCLUDE REGEX "^[^$:]+::[^$:]+$")
  list(REMOVE_DUPLICATES links)
  string(APPEND takt_dependency_table "  set(takt_links_of_${name} \"${links}\")\n")
  string(STRIP "${takt_components} ${name}" takt_components)
endforeach()
add_custom_target(takt_libraries DEPENDS ${offered})  # all that is installed
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES tools/takt_gdb.py DESTINATION ${CMAKE_INSTALL_DATADIR}/takt)
install(FILES LICENSE README.md TYPE DOC)

write_basic_package_version_file(takt-config-version.cmake COMPATIBILITY SameMajorVersion)
configure_file(cmake/takt-config.cmake.in takt-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/takt-config.cmake ${PROJECT_BINARY_DIR}/takt-config-version.cmake cmake/game.cmake
        DESTINATION ${package_folder})

# Its paths are relative to itself, so that an unpacked archive works anywhere.
file(RELATIVE_PATH headers_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
get_property(takt_link_flags GLOBAL PROPERTY takt_link_flags)
configure_file(cmake/takt.pc.in takt.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/takt.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  include(CPack)
endif()
