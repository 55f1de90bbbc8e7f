takt_library(saves autosaver.cpp bundle.cpp disk.cpp envelope.cpp folder_lock.cpp job_queue.cpp loader.cpp save.cpp
             save_file.cpp save_files.cpp save_folder.cpp store.cpp transfer.cpp)
target_include_directories(takt_saves PRIVATE ${PROJECT_SOURCE_DIR}/src)
if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(takt_saves PRIVATE Threads::Threads)
endif()
