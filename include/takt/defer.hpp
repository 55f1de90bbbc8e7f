#pragma once

#include <utility>

namespace takt {
namespace detail {

template <class Fn>
class Deferred {
 public:
  explicit Deferred(Fn fn) : fn_(std::move(fn)) {}
  Deferred(const Deferred&) = delete;
  Deferred& operator=(const Deferred&) = delete;
  ~Deferred() { fn_(); }

 private:
  Fn fn_;
};

}  // namespace detail

/// A guard that calls `fn` when it is destroyed: at the end of its block, or when its task is cancelled.
/// `fn` must not throw.
template <class Fn>
[[nodiscard("name the guard, or it runs at once: auto guard = takt::defer(...)")]] detail::Deferred<Fn> defer(
    Fn fn) {
  return detail::Deferred<Fn>{std::move(fn)};
}

}  // namespace takt
