#pragma once

#include <set>
#include <utility>

#include "takt/audio.hpp"
#include "takt/canvas.hpp"
#include "takt/controls.hpp"
#include "takt/detail/graphics/last_picture.hpp"
#include "takt/detail/world/fingerprint.hpp"
#include "takt/game.hpp"
#include "takt/inbox.hpp"
#include "takt/input.hpp"
#include "takt/outbox.hpp"
#include "takt/save_calls.hpp"
#include "takt/scene_stack.hpp"
#include "takt/together.hpp"
#include "takt/world.hpp"

namespace takt {

/// A running game without a window: a world with controls, audio, shared state and a stack of scenes in it.
/// The host drives one, and so can a test or your own loop. `world().snapshot()` covers all of it.
class Simulation {
 public:
  /// Enters the game's first scene, and throws a `Fault` if that fails. The rate is the game's, whatever
  /// `options` says.
  explicit Simulation(Game game, WorldOptions options = {});

  /// The scenes that remain leave, top first. If one throws, the `Fault` goes to the world's handler or, with
  /// none, to the log.
  ~Simulation();

  /// Runs one frame, then switches scenes or passes a checkpoint. It then throws a `Fault` as `World::step()`
  /// does, which also lists the scenes' hooks that threw.
  void step(const Input& input = {}) { step(input, inbox_.collect()); }
  /// The same with recorded deliveries, in place of those that wait in the inbox.
  void step(const Input& input, Deliveries deliveries);

  /// The latest checkpoint that the game has passed or resumed from, and its frame, or 0 if there is none.
  [[nodiscard]] std::optional<Checkpoint> checkpoint() const;
  [[nodiscard]] std::int64_t checkpoint_frame() const noexcept;
  /// Rebuilds the game from a checkpoint, and goes to its frame. `Session` and `SaveLoader` call this for
  /// you. One that is damaged or of a newer version of the game is an `Error`, and it throws a `Fault` as
  /// `step` does. After either, do not step on.
  void resume(const Checkpoint& checkpoint);

  /// True once the stack of scenes is empty.
  [[nodiscard]] bool finished() const noexcept { return director_->size() == 0; }

  /// Whether the top scene's `is_menu` is true.
  [[nodiscard]] bool in_menu() const { return director_->size_under_menus() < director_->size(); }
  /// The latest frame that ended outside the menus, or 0. A rewind key goes there to pass over a pause.
  [[nodiscard]] std::int64_t last_played_frame() const noexcept;

  /// `world().checksum()`, together with which scenes are on the stack. It is the same on every platform.
  [[nodiscard]] std::uint64_t checksum() const;

  /// `world().fingerprint()`, with the stack of scenes and what they would draw. For that, letters, images
  /// and the names of controls are the same on every machine. A `draw` that throws or is no function of the
  /// world is left out.
  [[nodiscard]] std::uint64_t fingerprint() const;

  /// Draws the visible scenes, bottom first. `blend` is `Pace::blend`. After a scene opened by `ask` has
  /// left, there is one frame before the caller gets the result. That frame repeats the previous picture.
  /// What a scene throws becomes a `Fault`.
  void draw(Canvas& canvas, float blend = 1) const;

  [[nodiscard]] const Game& game() const noexcept { return game_; }
  [[nodiscard]] World& world() noexcept { return world_; }
  [[nodiscard]] const World& world() const noexcept { return world_; }
  [[nodiscard]] Inbox& inbox() noexcept { return inbox_; }
  [[nodiscard]] const Audio& audio() const noexcept { return director_->services.audio; }

  [[nodiscard]] const Saves& saves() const noexcept { return director_->services.saves; }
  [[nodiscard]] const Together& together() const noexcept { return director_->services.together; }

  /// What `draw` gives the canvas. A network session sets its seats.
  [[nodiscard]] Viewer& viewer() noexcept { return viewer_; }
  [[nodiscard]] const Viewer& viewer() const noexcept { return viewer_; }

  /// After a step: what that frame asked of the seats' machines. See `InputMapper::serve`.
  [[nodiscard]] std::vector<SeatRequest> requests() const { return director_->services.controls.requests(); }
  /// Sets the function behind `Seat::control_name`. The default names the game's default bindings, in a US
  /// layout.
  void set_control_namer(const ControlNamer& namer) {
    const Outside outside;
    namer_ = namer;
  }

  /// The scenes' shared state. Another type than theirs is an `Error`.
  template <class Shared>
  [[nodiscard]] Shared& shared() {
    auto& box = static_cast<detail::Box<Shared>&>(shared_of_type(detail::tag_of<Shared>()));
    return detail::expose(detail::node_of(world_), box.value);
  }

  template <class Shared>
  [[nodiscard]] const Shared& shared() const {
    return static_cast<detail::Box<Shared>&>(shared_of_type(detail::tag_of<Shared>())).value;
  }

  /// After a step: calls `handle` with each effect of that frame, from an outbox of the shared state. Unlike
  /// a range-for, it also gives those of a frame that has reached a checkpoint, which makes the shared state
  /// anew, and those that the last scene emits as it leaves.
  template <class Shared, class T, class Handle>
  void drain(Outbox<T> Shared::* outbox, const Handle& handle) const {
    using Items = typename Outbox<T>::Items;
    const Outbox<T>& effects = shared<Shared>().*outbox;
    if (const detail::Object* unread = unread_of(effects))
      for (const auto& item : static_cast<const detail::Box<Items>&>(*unread).value)
        handle(std::as_const(item->value));
    const std::size_t count = finished() ? effects.items_.size() : effects.size();
    for (std::size_t index = 0; index < count; ++index) handle(std::as_const(effects.items_[index]->value));
  }

  /// For `Game::resume`: the stack of scenes, whose shared state is `Shared`.
  template <class Shared = std::monostate>
  [[nodiscard]] SceneStack<Shared> scenes() {
    static_cast<void>(shared_of_type(detail::tag_of<Shared>()));
    return SceneStack<Shared>{*director_};
  }

 private:
  friend class detail::Builder;
  friend class detail::SaveProtocol;
  friend const detail::Director& director_of(const Simulation& simulation) noexcept {
    return *simulation.director_;
  }
  friend detail::Picture picture_of(const Simulation& simulation, bool with_calls);
  /// Leaves `draw` out of the fingerprint from now on, as it has drawn one state in two ways.
  friend void leave_picture_out(const Simulation& simulation) noexcept;

  struct Pictures {
    bool impure = false;
    bool drawing = false;            // the program may end, and be saved, from within `draw`
    std::set<std::uint64_t> stacks;  // of scenes, that have been drawn
  };

  [[nodiscard]] detail::Object& shared_of_type(const detail::TypeTag& type) const;
  [[nodiscard]] const detail::Object* unread_of(const detail::Member& outbox) const noexcept;

  Game game_;
  mutable ControlNamer namer_;
  Viewer viewer_;
  World world_;
  Inbox inbox_{world_};
  detail::Builder* builder_ = nullptr;
  detail::Director* director_ = nullptr;
  mutable detail::LastPicture last_picture_;
  mutable Pictures pictures_;
};

}  // namespace takt
