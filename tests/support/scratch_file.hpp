#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <string>

inline std::string bytes_of_file(const std::filesystem::path& file) {
  std::ifstream stream{file, std::ios::binary};
  return {std::istreambuf_iterator<char>{stream}, {}};
}

/// A name for a temporary file, which is removed with it.
struct ScratchFile {
  ~ScratchFile() { std::filesystem::remove(path); }

  std::filesystem::path path =
      testing::TempDir() + "takt-" + std::to_string(std::random_device{}()) + ".replay";
};
