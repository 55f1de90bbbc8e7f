#pragma once

#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "takt/detail/scheduler/wait.hpp"
#include "takt/detail/tasks/promise.hpp"
#include "takt/error.hpp"

namespace takt {

template <class T = void>
class Task;

namespace detail {

struct CoroutineDeleter {
  void operator()(Promise* promise) const noexcept;
};

/// A coroutine that has not started.
using Coroutine = std::unique_ptr<Promise, CoroutineDeleter>;

/// Fails unless there is a coroutine, and it is of the current world.
void check_startable(const Promise* promise);

template <class T>
class Call;

/// The caller now owns it, and must check it.
template <class T>
Promise* release_coroutine(Task<T>&& task) noexcept {
  return task.coroutine_.release();
}

}  // namespace detail

/// A coroutine that has not started. Await it once, or give its function to `spawn`. Its locals are stored in
/// the current world, so calling a task function outside any world is an `Error`.
template <class T>
class [[nodiscard("a task does nothing until it is awaited or its function is spawned")]] Task {
  static_assert(!std::is_reference_v<T>, "A task returns a value. Return a pointer instead of a reference.");

 public:
  struct promise_type : detail::Returns<T> {
    Task get_return_object() noexcept { return Task{*this}; }
  };

 private:
  friend class detail::Call<T>;
  friend detail::Promise* detail::release_coroutine<T>(Task&& task) noexcept;

  explicit Task(detail::Promise& promise) noexcept : coroutine_(&promise) {}

  friend detail::Call<T> as_wait(Task& task) { return detail::Call<T>{task}; }
  friend detail::Call<T> as_wait(Task&& task) { return detail::Call<T>{task}; }

  detail::Coroutine coroutine_;
};

namespace detail {

/// Awaiting a task: hands its frame to the line, which runs and destroys it.
template <class T>
class Call final : public Wait {
 public:
  explicit Call(Task<T>& task)
      : coroutine_((check_startable(task.coroutine_.get()), std::move(task.coroutine_))) {}

  Poll poll(Line& line) noexcept override {
    begin_branch(line);
    return Poll::done;
  }

  void begin_branch(Line& line) noexcept {
    Promise* callee = coroutine_.release();
    if constexpr (!std::is_void_v<T>) static_cast<Returns<T>*>(callee)->result = &result_;
    callee->caller = std::exchange(line.top, callee);
  }

  T take() {
    if constexpr (!std::is_void_v<T>) {
      if (!result_) fail("A Task<T> reached its end without a value. End it with co_return value.");
      return std::move(*result_);
    }
  }

 private:
  std::optional<NonVoid<T>> result_;  // a small one fits into the padding of `Wait`
  Coroutine coroutine_;
};

template <class T>
inline constexpr bool is_task = false;
template <class T>
inline constexpr bool is_task<Task<T>> = true;

}  // namespace detail
}  // namespace takt
