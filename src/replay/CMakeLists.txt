target_sources(takt PRIVATE
  check.cpp divergence.cpp keyframes.cpp outcome.cpp replay_reader.cpp replay_writer.cpp saved_frames.cpp session.cpp)
