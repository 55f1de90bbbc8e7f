#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>
#include <variant>

#include "takt/detail/base/list.hpp"
#include "takt/detail/scheduler/awaited.hpp"
#include "takt/detail/scheduler/clock.hpp"

namespace takt::detail {

class Fork;
struct Promise;
class Wait;

/// A line of control: a spawned task or one branch of an `any` or `all`, with the coroutines it awaits.
/// Its link holds it in the timer wheel or, once it is cancelled, in a list of tasks to destroy.
struct Line : Link<Line> {
  Promise* top = nullptr;  // the innermost coroutine; null for a branch that is only a wait
  Wait* wait = nullptr;    // null if `top` simply runs at the next turn
  Fork* fork = nullptr;    // null for a spawned task
};

/// Gives the line a turn when its task's place in the order next comes.
void wake(Line& line) noexcept;

/// In how many frames to ask again, unless the line is woken before. Any number between these will do.
enum class Poll : std::int64_t {
  done = 0,                        // the line goes on now
  again = 1,                       // ask again next frame
  sleep = std::int64_t{1} << 52U,  // more frames than any game will count, and still exact in a double
};

constexpr std::int64_t frames_until(Poll poll) noexcept { return static_cast<std::int64_t>(poll); }

/// Anything a line can wait for. The scheduler polls it at the `co_await`, then at most once a frame.
/// A poll may come before the wait is over, so each checks its own condition. The scheduler therefore need
/// not work out exact times after a pause or a change of speed, or for long timers.
///
/// Each wait also has `take()`, which gives the result once. A `RunQueue` relies on the alignment.
class alignas(8) Wait {
 public:
  virtual Poll poll(Line& line) = 0;

  /// For inspectors. `clock` is that of the waiting task, and `now` is the world's frame.
  [[nodiscard]] virtual Awaited describe(const Clock& /*clock*/, std::int64_t /*now*/) const noexcept {
    return {Awaited::Kind::condition};
  }

  /// For inspectors: the waits that this one is made of, and then null.
  [[nodiscard]] virtual const Wait* part(std::size_t /*index*/) const noexcept { return nullptr; }

  /// It has lost a race or is cancelled, and will not be polled again. Its destructor may come much later.
  virtual void withdraw() noexcept {}

  void take() const noexcept {}
  void begin_branch(Line& branch) noexcept { branch.wait = this; }

  bool is_fork = false;

 protected:
  Wait() = default;
  Wait(const Wait&) = default;
  Wait& operator=(const Wait&) = default;
  ~Wait() = default;
};

/// Ties a wait to what it waits for. The tie is made at construction, not at the first poll, because an
/// earlier branch of the same `any` may destroy the source in between. A cut tie means the source is gone.
class Listener : public Link<Listener> {
 public:
  Listener() = default;
  explicit Listener(List<Listener>& source) noexcept { source.push(*this); }
  Listener(const Listener& other) noexcept : Link() {
    if (other.linked()) link_after(const_cast<Listener&>(other));
  }
  Listener& operator=(const Listener&) = delete;
  ~Listener() = default;

  /// Ends the wait, or leaves `line` asleep until the source wakes it.
  Poll done_if(bool done, Line& line) noexcept {
    line_ = &line;
    if (done) unlink();
    return done ? Poll::done : Poll::sleep;
  }

  /// Says that the wait is for `signal`, which may be gone.
  [[nodiscard]] Awaited describe(Awaited::Kind kind, const void* signal) const noexcept {
    return {kind, linked() ? signal : nullptr};
  }

  void wake() const noexcept {
    if (line_) detail::wake(*line_);
  }

  static void wake_all(const List<Listener>& source) noexcept {
    for (const Listener& listener : source) listener.wake();
  }

  static void release_all(List<Listener>& source) noexcept {
    wake_all(source);
    source.clear();
  }

 private:
  Line* line_ = nullptr;
};

/// How many of a signal's live items have woken the running line in this turn.
struct Seen {
  std::uint64_t turn = 0;
  std::size_t count = 0;
};

/// The wait behind `any` and `all`. Its first poll lays out the branches; the scheduler then runs them.
class Fork : public Wait {
 public:
  enum class Ends : bool { with_first, with_last };

  Ends ends;
  bool visiting = false;  // the running turn is inside one of the branches
  bool over = false;
  std::uint32_t unfinished = 0;  // these counts are narrow, since each rollback copies them
  std::uint32_t intact = 0;      // the branches from here on have been unwound
  std::uint32_t cursor = 0;      // the branch that runs or, once the fork is over, the one that ended it
  Line* parent = nullptr;
  std::span<Line> branches;
  std::uint64_t* ready = nullptr;  // a bit for each branch

  // What the parent line had when this turn entered the fork, and where the running branch's part begins.
  double carry = 0;
  std::uint32_t fork_mark = 0;
  std::uint32_t branch_mark = 0;

  [[nodiscard]] Awaited describe(const Clock& /*clock*/, std::int64_t /*now*/) const noexcept override {
    return {.kind = ends == Ends::with_first ? Awaited::Kind::any : Awaited::Kind::all,
            .count = static_cast<std::int64_t>(branches.size())};
  }

  static constexpr std::size_t words_for(std::size_t count) noexcept { return (count + 63) / 64; }

 protected:
  explicit Fork(Ends how) noexcept : ends(how) { is_fork = true; }
  Fork(const Fork&) = default;
  ~Fork() = default;

  Poll open(Line& line, std::span<Line> lines, std::span<std::uint64_t> words) noexcept;
};

/// `as_wait(x)`, found by argument-dependent lookup, turns anything awaitable into a `Wait`.
template <class W>
  requires std::derived_from<std::remove_cvref_t<W>, Wait>
std::remove_cvref_t<W> as_wait(W&& wait) {
  return std::forward<W>(wait);
}

template <class T>
concept Awaitable = requires(T&& x) { as_wait(std::forward<T>(x)); };

template <class T>
using WaitFor = decltype(as_wait(std::declval<T>()));

template <class W>
using ResultOf = decltype(std::declval<W&>().take());

template <class T>
using NonVoid = std::conditional_t<std::is_void_v<T>, std::monostate, T>;

template <class W>
using ValueOf = NonVoid<ResultOf<W>>;

template <class W>
ValueOf<W> take_value(W& wait) {
  if constexpr (std::is_void_v<ResultOf<W>>) {
    return {};
  } else {
    return wait.take();
  }
}

}  // namespace takt::detail
