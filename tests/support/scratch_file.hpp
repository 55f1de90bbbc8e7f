#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <string>
#include <string_view>

inline std::string bytes_of_file(const std::filesystem::path& file) {
  std::ifstream stream{file, std::ios::binary};
  return {std::istreambuf_iterator<char>{stream}, {}};
}

/// A name for a temporary file or folder, which is removed with it.
struct ScratchFile {
  ScratchFile() = default;
  explicit ScratchFile(std::string_view bytes) { std::ofstream{path, std::ios::binary} << bytes; }
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() { std::filesystem::remove_all(path); }

  std::filesystem::path path = testing::TempDir() + "takt-" + std::to_string(std::random_device{}());
};
