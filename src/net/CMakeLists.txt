takt_library(net
  comparison.cpp connection.cpp joiner.cpp listener.cpp messages.cpp participant.cpp picture_comparison.cpp
  session.cpp simulated_network.cpp
  stream.cpp table.cpp timeline.cpp)
target_include_directories(takt_net PRIVATE ${PROJECT_SOURCE_DIR}/src)
