#pragma once

#include <filesystem>
#include <string>

#include "takt/simulation.hpp"

namespace takt::host {

/// For `--fingerprints`: a line for each frame, and then one for each part of the last.
class FingerprintLog {
 public:
  void add(const Simulation& simulation);
  void write(const Simulation& simulation, const std::filesystem::path& file) const;

 private:
  std::string lines_;
};

}  // namespace takt::host
