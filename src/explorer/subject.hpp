#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/exceptions.hpp"
#include "explorer/path.hpp"
#include "graphics/glimpse.hpp"
#include "takt/input.hpp"
#include "takt/math.hpp"
#include "takt/world.hpp"

namespace takt::detail::explorer {

/// Calls `fn`, which takes or restores a snapshot, and says what a refusal means for the explorer.
template <class Fn>
void rewinding(Fn fn) {
  std::optional<std::string> refusal;
  attempt(fn, [&] { refusal = message_of(std::current_exception()); });
  if (refusal) fail("This game cannot be explored, because it cannot be rewound: " + *refusal);
}

/// One running copy of the game that is explored. It is made at the start of the search.
class Subject {
 public:
  Subject() = default;
  Subject(const Subject&) = delete;
  Subject& operator=(const Subject&) = delete;
  virtual ~Subject() = default;

  virtual World& world() = 0;
  virtual void step(const Move& move, Deliveries deliveries) = 0;
  virtual std::vector<Delivery> collect() = 0;
  [[nodiscard]] virtual bool finished() const { return false; }
  [[nodiscard]] virtual bool in_menu() const { return false; }
  /// The seat that the game asks for text.
  [[nodiscard]] virtual std::optional<std::size_t> typist() const { return std::nullopt; }

  /// The labels of the open scenes, the lowest first. It holds until the next call.
  virtual const std::vector<const char*>& scenes() { return scenes_; }

  // These three throw what goes wrong.

  virtual void glimpse(std::vector<Glimpse>& /*picture*/) {}
  /// Draws the game into triangles that nobody sees, to find faults of `draw`.
  virtual void draw() {}
  /// Saves the game that stands `here`, and loads that in another world. It calls `after_frame` meanwhile.
  virtual void save_and_load(const Spot& /*here*/, const std::function<void()>& /*after_frame*/) {}

  /// Gives tracked outside state its first values, for a fresh world to find. Restore a snapshot before any
  /// other use.
  virtual void reset_tracked() {}

 protected:
  std::vector<const char*> scenes_;
};

/// The inputs that a game takes.
struct Repertoire {
  /// The actions that are neither a direction nor `pause`.
  [[nodiscard]] std::uint32_t buttons() const noexcept {
    return actions & ~(Action::up.bit() | Action::down.bit() | Action::left.bit() | Action::right.bit() |
                       Action::pause.bit());
  }

  std::size_t choices = 0;    // of a stepper, which has none of the rest
  std::uint32_t actions = 0;  // `Action::bit()` of each
  Vec2 canvas{};
  bool clicks = false;  // an action is bound to the mouse
};

using MakeSubject = std::function<std::unique_ptr<Subject>()>;

}  // namespace takt::detail::explorer
