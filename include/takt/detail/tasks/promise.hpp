#pragma once

#include <coroutine>
#include <cstddef>
#include <new>
#include <optional>
#include <source_location>
#include <type_traits>
#include <utility>

#include "takt/detail/scheduler/wait.hpp"
#include "takt/error.hpp"

namespace takt::detail {

struct NextFrame {};

struct Runtime;

/// Tells the scheduler what the running coroutine is about to wait for.
void hand_over(Wait& wait) noexcept;
/// Tells it that the running coroutine has ended.
void note_return() noexcept;
/// Throws the exception that ended the wait, if one did.
void rethrow_failure();
Runtime* current_runtime() noexcept;

/// A coroutine's memory, from the current world.
void* new_frame(std::size_t size);
void delete_frame(void* frame, std::size_t size) noexcept;
void* new_wide_frame(std::size_t size, std::size_t alignment);
void delete_wide_frame(void* frame, std::size_t size, std::size_t alignment) noexcept;

[[gnu::always_inline]] inline void* new_frame(std::size_t size, std::size_t alignment) {
  return alignment <= 16 ? new_frame(size) : new_wide_frame(size, alignment);
}
[[gnu::always_inline]] inline void delete_frame(void* frame, std::size_t size,
                                                std::size_t alignment) noexcept {
  alignment <= 16 ? delete_frame(frame, size) : delete_wide_frame(frame, size, alignment);
}
/// The most that a struct of this size may need, up to 64.
constexpr std::size_t alignment_for(std::size_t size) noexcept { return (size | 64U) & (0 - (size | 64U)); }

/// The part of a coroutine that the scheduler knows. Coroutines never resume one another: each notes what it
/// waits for and returns to the scheduler, so no depth of calls can overflow the stack.
/// It is two words, since the size of a frame is what a turn costs in a large world.
struct Promise {
  union {
    Runtime* home = current_runtime();  // until it is awaited or spawned
    Promise* caller;
  };
  std::source_location where;

  /// `W` is a wait, or a reference to a temporary one, which lasts until the `co_await` is over.
  template <class W>
  class Awaiter {
   public:
    // NOLINTNEXTLINE(clang-analyzer-core.StackAddressEscape): see above
    explicit Awaiter(W wait) : wait_(std::forward<W>(wait)) {}

    [[nodiscard]] bool await_ready() const noexcept { return false; }

    void await_suspend(std::coroutine_handle<> /*coroutine*/) noexcept { hand_over(wait_); }

    ResultOf<W> await_resume() {
      rethrow_failure();
      return wait_.take();
    }

   private:
    W wait_;
  };

  // Only Clang tells the alignment of a coroutine's locals, and only with a flag. Else the size must.
  // NOLINTBEGIN(misc-new-delete-overloads): the sized forms go with them
  static void* operator new(std::size_t size) { return new_frame(size, alignment_for(size)); }
  static void operator delete(void* frame, std::size_t size) noexcept {
    delete_frame(frame, size, alignment_for(size));
  }
#ifdef __clang__
  static void* operator new(std::size_t size, std::align_val_t to) {
    return new_frame(size, static_cast<std::size_t>(to));
  }
  static void operator delete(void* frame, std::size_t size, std::align_val_t to) noexcept {
    delete_frame(frame, size, static_cast<std::size_t>(to));
  }
#endif
  // NOLINTEND(misc-new-delete-overloads)

  std::suspend_always initial_suspend(std::source_location here = std::source_location::current()) noexcept {
    where = here;
    return {};
  }
  std::suspend_always final_suspend() noexcept {
    note_return();
    return {};
  }
  void unhandled_exception() noexcept;

  template <class T>
  auto await_transform(T&& awaited, std::source_location here = std::source_location::current()) {
    where = here;
    if constexpr (std::is_same_v<std::remove_cvref_t<T>, NextFrame>) {
      return std::suspend_always{};  // a coroutine that hands over no wait runs again in the next frame
    } else if constexpr (std::derived_from<T, Wait> && !std::is_const_v<T>) {
      return Awaiter<T&>{awaited};
    } else if constexpr (Awaitable<T>) {
      return Awaiter<WaitFor<T>>{as_wait(std::forward<T>(awaited))};
    } else {
      static_assert(never<T>,
                    "A Takt task awaits tasks, handles, waits, a Pulse or Events. For a Signal write "
                    "until(signal) or signal.changed(); for a Queue, queue.pop(); for a duration, "
                    "wait(duration); for a condition, until(lambda).");
      return std::suspend_always{};
    }
  }

  /// Every promise type starts with this class and has its alignment, so the offset in the frame is the same.
  std::coroutine_handle<> coroutine() noexcept { return std::coroutine_handle<Promise>::from_promise(*this); }
};

template <class T>
struct Returns : Promise {
  std::optional<T>* result = nullptr;  // null if the task was spawned

  template <class U = T>
    requires std::is_convertible_v<U, T>
  void return_value(U&& value) {
    // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Branch): it does not see that a promise is constructed
    if (result) result->emplace(std::forward<U>(value));
  }
};

template <>
struct Returns<void> : Promise {
  void return_void() noexcept {}
};

}  // namespace takt::detail
