#pragma once

#include <cstdint>

#include "takt/input.hpp"
#include "takt/input_log.hpp"

namespace takt::host {

/// Tells a player's doing from a script's: whatever happens in a frame is put down to whoever acted last.
class Hands {
 public:
  explicit Hands(bool by_hand) noexcept : by_hand_(by_hand) {}

  /// For each frame: what the devices give, and what the script does.
  void follow(const Input& live, const Input& scripted) noexcept;
  [[nodiscard]] bool by_hand() const noexcept { return by_hand_; }

 private:
  bool by_hand_;
  int mouse_moves_ = 0;
  Input live_{};
  Input scripted_{};
};

/// The same for a network game: whether that seat was the last to act.
[[nodiscard]] bool acted_last(const InputLog<Input>& inputs, std::size_t seat);

}  // namespace takt::host
