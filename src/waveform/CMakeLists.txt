target_sources(takt PRIVATE vcd_file.cpp waveform.cpp)
