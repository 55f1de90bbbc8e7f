#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "takt/saves/store.hpp"

namespace takt::host {

/// What the player is told about saves, settings and recordings, above the game's picture.
class Messages {
 public:
  using Words = std::function<std::string(SaveCode)>;

  /// `words` may be empty.
  explicit Messages(Words words) : words_(std::move(words)) {}

  /// Shows it for some seconds, and prints it with its detail.
  void tell(const SaveNews& news);
  /// The lines to show now. They start with the `lasting` one, unless that is `none`.
  [[nodiscard]] std::string text(SaveCode lasting);

 private:
  using Clock = std::chrono::steady_clock;

  struct Shown {
    SaveCode code;
    Clock::duration left;
  };

  Words words_;
  std::vector<Shown> shown_;
  Clock::time_point last_{};
};

}  // namespace takt::host
