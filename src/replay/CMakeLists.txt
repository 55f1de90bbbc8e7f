target_sources(takt PRIVATE
  check.cpp divergence.cpp keyframe_store.cpp keyframes.cpp outcome.cpp patch.cpp replay_reader.cpp replay_writer.cpp
  restore_guard.cpp saved_frames.cpp session.cpp)
