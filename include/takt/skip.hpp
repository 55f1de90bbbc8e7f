#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>
#include <variant>

#include "takt/combinators.hpp"
#include "takt/detail/base/list.hpp"
#include "takt/detail/signals/member.hpp"
#include "takt/pulse.hpp"
#include "takt/task.hpp"

// Skipping a cutscene is a fast-forward. Every frame still runs, but the loop runs them as fast as it can,
// without drawing. So the whole world ends up exactly as if the cutscene had played. The host does this for
// you. In your own loop, write
//
//     do world.step(); while (takt::skipping(world));

namespace takt {

class World;

namespace detail {

struct SkipMarks;

/// Tells the world that a `skippable` or an `unskippable` is under way. It does not count while paused.
class SkipMark final : Member, Link<SkipMark> {
 public:
  enum class Says : std::uint8_t { may_skip, skip, stop };

  /// With a `request`, call `obey`.
  explicit SkipMark(Says says, const Pulse* request = nullptr);
  /// Stands in for `asking` in a scene that its sequence has asked for, and so has paused.
  SkipMark(SkipMark& asking, Scope& scene);
  ~SkipMark();

  /// Starts a skip at each request. It never ends.
  Task<> obey();

  /// The mark that lets the running code be skipped, if any.
  static SkipMark* enclosing();
  void pass_into(Scope& scene);

 private:
  friend class List<SkipMark, SkipMark>;
  bool end_phase(unsigned /*phase*/) noexcept override { return false; }
  void pause_changed() noexcept override { say(says_); }
  void say(Says says) noexcept;

  SkipMarks& marks_;
  Says says_ = Says::may_skip;
  const Pulse* request_;
  const void* owner_;  // its coroutine, or the scene that it stands in
  SkipMark* above_ = nullptr;
  SkipMark* below_ = nullptr;
  Pulse begun_below_;
};

class Skipping final : public Wait {
 public:
  explicit operator bool() const;
  Poll poll(Line& /*line*/) override { return *this ? Poll::done : Poll::again; }
};

template <class W>
Task<ResultOf<W>> play_skippable(const Pulse& request, W sequence) {
  SkipMark mark{SkipMark::Says::may_skip, &request};
  [[maybe_unused]] auto ended = co_await any(mark.obey(), std::move(sequence));
  if constexpr (!std::is_void_v<ResultOf<W>>) co_return std::get<1>(std::move(ended));
}

template <class W>
Task<ResultOf<W>> play_unskippable(W part) {
  const SkipMark mark{SkipMark::Says::stop};
  co_return co_await std::move(part);
}

}  // namespace detail

/// A task that runs `sequence` and gives its result. When `request` fires, `skipping` becomes true, until the
/// sequence ends, is cancelled or reaches an `unskippable`. It runs through a scene that the sequence `ask`s
/// for, and is false while anything else pauses the task's scope. A skip of more than ten minutes of frames
/// is an `Error`, as the sequence is probably waiting for the player.
template <detail::Awaitable Sequence>
[[nodiscard]] auto skippable(const Pulse& request, Sequence&& sequence) {
  return detail::play_skippable(request, as_wait(std::forward<Sequence>(sequence)));
}

/// A task that runs `part`, such as a choice, and gives its result. It ends every skip in its world, and no
/// new one starts while it runs.
template <detail::Awaitable Part>
[[nodiscard]] auto unskippable(Part&& part) {
  return detail::play_unskippable(as_wait(std::forward<Part>(part)));
}

/// For tasks: whether the world is being skipped through. Test it in an `if`, or await it, as in
/// `any(confirm.pressed(), skipping())`.
[[nodiscard]] inline detail::Skipping skipping() noexcept { return {}; }

/// For the loop: whether to run the next step at once, without a picture or sound.
[[nodiscard]] bool skipping(const World& world);

}  // namespace takt
