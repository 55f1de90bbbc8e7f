#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>

#include "takt/host.hpp"

namespace takt::host {

struct Flags {
  bool headless = false;
  bool check = false;
  bool watch = false;
  bool timing = false;
  bool rewind_key = true;
  bool for_player = false;  // the player's version, in a window
  std::optional<std::int64_t> frames{};
  std::uint64_t seed = 0;
  int threads = 0;
  std::filesystem::path script{}, record{}, replay{}, screenshot{}, fingerprints{}, vcd{}, trace{};

  std::filesystem::path bindings{}, scenes{}, save{}, load{};
  bool ignore_checksums = false;

  std::optional<double> explore{};  // seconds
  std::string goal{};
  std::filesystem::path record_script{};
  std::filesystem::path pool{};
  std::filesystem::path report{};

  std::string listen{}, join{}, code{}, relay{}, name{};
  bool invite = false;
  std::size_t players = 2;
  bool spectate = false;
  std::optional<int> input_delay{};

  [[nodiscard]] bool networked() const noexcept { return invite || !listen.empty() || !join.empty(); }
};

/// How a headless run ends, as in "frame 600 checksum 3b84384b72b1b7d8".
std::string result_line(std::int64_t frame, std::uint64_t checksum);

/// The flags or, after help or a complaint has been printed, the status to exit with.
std::variant<Flags, int> parse_flags(const Game& game, const Options& options, int argc,
                                     const char* const* argv);

}  // namespace takt::host
