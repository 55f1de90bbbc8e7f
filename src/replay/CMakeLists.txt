target_sources(takt PRIVATE check.cpp divergence.cpp keyframe_store.cpp keyframes.cpp outcome.cpp patch.cpp replay_reader.cpp
            replay_writer.cpp saved_frames.cpp session.cpp)

# In a batch of their own, as they lead the linker to World::snapshot.
set_source_files_properties(check.cpp keyframe_store.cpp keyframes.cpp patch.cpp saved_frames.cpp session.cpp
                            TARGET_DIRECTORY takt PROPERTIES UNITY_GROUP rewinding)
