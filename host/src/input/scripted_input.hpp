#pragma once

#include <cstdint>
#include <optional>

#include "takt/script.hpp"

namespace takt::host {

/// Adds a script's input to the player's, and tells their doings apart: whatever happens in a frame is put
/// down to whoever acted last.
class ScriptedInput {
 public:
  ScriptedInput(std::optional<Script> script, bool by_hand) : script_(std::move(script)), by_hand_(by_hand) {}

  /// Call once for each frame, with what the devices give.
  [[nodiscard]] Input add_to(Input live, std::int64_t frame);
  [[nodiscard]] const std::optional<Script>& script() const noexcept { return script_; }
  [[nodiscard]] bool by_hand() const noexcept { return by_hand_; }

 private:
  void follow(const Input& live, const Input& scripted) noexcept;

  std::optional<Script> script_;
  bool by_hand_;
  int mouse_moves_ = 0;
  Input live_{};
  Input scripted_{};
};

}  // namespace takt::host
