#pragma once

#include <gmock/gmock.h>

#include <fstream>
#include <string>

#include "support/scratch_file.hpp"
#include "support/sketch.hpp"
#include "takt/kit.hpp"

namespace kit_tests {

/// A game's files. Nothing here decodes its images.
struct Folder : testing::Test {
  Folder() {
    std::filesystem::create_directories(scratch.path / "sets");
    for (const char* name : {"a.png", "sets/b.png"}) write(name, "");
  }

  void write(const std::string& name, const std::string& text) const {
    std::ofstream{scratch.path / name, std::ios::binary} << text;
  }

  /// What `read` says of a file with that text.
  [[nodiscard]] std::string refusal(auto read, const std::string& text) {
    write("bad", text);
    try {
      static_cast<void>(std::invoke(read, files, "bad"));
    } catch (const takt::Error& error) {
      return error.what();
    }
    return "It was read.";
  }

  ScratchFile scratch;
  takt::Game game{.name = "kit"};
  takt::kit::Files files{game, scratch.path};
};

}  // namespace kit_tests
