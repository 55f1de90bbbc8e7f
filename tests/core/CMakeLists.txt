takt_test(core)
set_target_properties(core_test PROPERTIES UNITY_BUILD_BATCH_SIZE 12)  # so that two cores can share it
