takt_test(net LIBRARIES takt::net takt::saves)
target_include_directories(net_test PRIVATE ${PROJECT_SOURCE_DIR}/src)
