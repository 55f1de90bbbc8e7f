#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "support/errors.hpp"
#include "support/scratch_file.hpp"
#include "takt/host/tools.hpp"

namespace host_test {

using takt::Action;
using testing::HasSubstr;

inline std::vector<int> unmarked_log;

/// Counts presses of confirm. Up throws, down fills a log with no mark, and left depends on a static.
struct Probe final : takt::Scene<> {
  void enter() override { takt::watch("presses", presses); }

  takt::Task<> run() override {
    static int strays = 0;
    for (;; co_await takt::next_frame()) {
      if (input()[Action::confirm].pressed()) presses += takt::random(1, 1000);
      if (input()[Action::up].pressed()) throw std::runtime_error{"the probe melts"};
      if (input()[Action::down].pressed()) unmarked_log.push_back(1);
      if (input()[Action::left].pressed()) presses += ++strays;
    }
  }

  void draw(takt::Canvas& canvas) const override { canvas.text("probe", {}); }

  int presses = 0;
};

inline takt::Game probe() {
  takt::Game game{.name = "probe", .size{96, 54}};
  game.scenes.add<Probe>("probe");
  return game;
}

struct Result {
  int status;
  std::string out;
  std::string err;
};

inline Result run(const std::vector<std::string>& flags, const takt::Game& game = probe(),
                  const takt::host::Options& options = takt::host::with_tools()) {
  std::vector<const char*> argv{"probe"};
  for (const std::string& flag : flags) argv.push_back(flag.c_str());
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  const int status = takt::host::run(game, static_cast<int>(argv.size()), argv.data(), options);
  return {status, testing::internal::GetCapturedStdout(), testing::internal::GetCapturedStderr()};
}

MATCHER_P(IsRefusedWith, words, "") {
  *result_listener << "status " << arg.status << ": " << arg.err;
  return arg.status != 0 && arg.err.find(words) != std::string::npos;
}

}  // namespace host_test
