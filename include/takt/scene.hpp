#pragma once

#include <type_traits>
#include <utility>
#include <variant>

#include "takt/audio.hpp"
#include "takt/canvas.hpp"
#include "takt/controls.hpp"
#include "takt/detail/scenes/scene_base.hpp"
#include "takt/save_calls.hpp"
#include "takt/scene_stack.hpp"
#include "takt/together.hpp"
#include "takt/waits.hpp"

namespace takt {

/// One screen of a game. Each time it is opened (a *visit*), a new object is made in the world, with its own
/// scope and clock. `Shared` is the state that all the game's scenes share, and `Result` is what
/// `SceneStack::ask` gives.
///
/// Override the hooks that you need. In those that are not `const`, the current scope is the scene's.
///
///     void load()                 before the first visit to this type of scene in this world
///     void enter()                before its first frame
///     void handle_input()         each frame, in the input phase
///     void update()               each frame, in the logic phase
///     Task<Result> run()          in place of `update`; when it returns, the scene finishes
///     void covered(), uncovered() when another scene opens over it, and closes. It is paused in between
///     void leave()                after its last frame; then its tasks are cancelled and it is destroyed
///     void draw(Canvas&) const    for each picture, at any rate
///     bool transparent() const    true to have the scene beneath drawn first
///     bool is_menu() const        true for a title or a pause menu: loading a save resumes the scene beneath
///
/// Each visit draws a seed from the world's random stream, so opening a menu changes the random numbers of
/// later scenes. To avoid that, give the scene `static constexpr takt::RandomStream random_stream{1};`.
template <class Shared = std::monostate, class Result = void>
class Scene : public detail::SceneBase {
 public:
  using SharedState = Shared;
  using ResultType = Result;
  using PlainRun = Task<Result> (Scene::*)();

  virtual Task<Result> run() {
    for (;;) {
      update();
      co_await next_frame();
    }
  }

  // These work from `load` on. In the constructor they are an `Error`.
  [[nodiscard]] Shared& shared() { return shared_box().value; }
  [[nodiscard]] const Shared& shared() const { return shared_box().value; }
  [[nodiscard]] Controls& input() { return services().controls; }
  [[nodiscard]] const Controls& input() const { return services().controls; }
  [[nodiscard]] Audio& audio() { return services().audio; }
  [[nodiscard]] Inbox& inbox() { return services().inbox; }
  [[nodiscard]] Saves& saves() { return services().saves; }
  [[nodiscard]] const Saves& saves() const { return services().saves; }
  [[nodiscard]] Together& together() { return services().together; }
  [[nodiscard]] const Together& together() const { return services().together; }
  [[nodiscard]] SceneStack<Shared> scenes() { return SceneStack<Shared>{visit().director}; }
  [[nodiscard]] Scope& scope() { return *visit().scope; }

  /// Takes this scene off the stack after this frame, even if it is not on top. If called twice, the first
  /// result counts.
  void finish(detail::NonVoid<Result> result) {
    detail::Visit& stay = visit();
    if (std::exchange(stay.finished, true)) return;
    if (detail::Asker* asker = stay.askers.front())
      static_cast<detail::Answer<detail::NonVoid<Result>>*>(asker)->value.emplace(std::move(result));
  }
  void finish()
    requires std::is_void_v<Result>
  {
    finish({});
  }

 private:
  [[nodiscard]] const detail::Services& services() const { return visit().director.services; }
  [[nodiscard]] detail::Box<Shared>& shared_box() const {
    static_assert(!std::is_same_v<Shared, std::monostate>,
                  "This scene shares no state. Derive it from takt::Scene<YourState>.");
    return *static_cast<detail::Box<Shared>*>(services().shared);
  }

  Task<> play() final {
    if constexpr (std::is_void_v<Result>) {
      co_await run();
      finish();
    } else {
      Result result = co_await run();
      finish(std::move(result));
    }
  }
};

}  // namespace takt
