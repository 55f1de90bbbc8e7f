takt_add_subdirectories()
