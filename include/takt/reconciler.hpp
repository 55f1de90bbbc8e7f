#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <limits>
#include <list>
#include <map>
#include <ranges>
#include <utility>
#include <vector>

#include "takt/detail/matcher.hpp"

namespace takt {

/// Stands between a world whose frames may run more than once and a device that must act only once.
/// It lives outside the world, and remembers each frame's effects until that frame is confirmed.
template <class T>
class Reconciler {
  static_assert(std::copy_constructible<T> && std::equality_comparable<T>,
                "A Reconciler must tell an effect that it has seen: give its type an operator==.");

 public:
  /// Names one effect from its start to its stop or confirmation. No two have the same.
  using Id = std::uint64_t;

  /// Any may be empty. They must not call the reconciler.
  struct Handlers {
    /// A frame has this effect for the first time. Begin what can be taken back, such as a sound.
    std::function<void(const T&, Id)> start = {};
    /// It has started, and has turned out not to happen.
    std::function<void(const T&, Id)> stop = {};
    /// It has started, and is final. Do what cannot be undone, such as granting a trophy.
    std::function<void(const T&, Id)> confirm = {};
  };

  explicit Reconciler(Handlers handlers) : handlers_(std::move(handlers)) {}

  /// Call after every step, first or repeated, with that frame's effects, even if there are none. Those that
  /// the frame no longer has are stopped, then new ones are started. Equal effects are counted.
  /// A confirmed frame is ignored.
  ///
  /// With only `==`, each new effect is compared with all old ones. For thousands in a frame, give `T` a
  /// `std::hash` or an `operator<=>`.
  template <std::ranges::input_range Effects = std::initializer_list<T>>
  void record(std::int64_t frame, const Effects& effects) {
    if (frame <= confirmed_) return;
    std::list<Started> earlier;
    std::list<Started> same;
    std::vector<T> fresh;
    if (auto known = frames_.extract(frame)) earlier = std::move(known.mapped());
    detail::Matcher<T, typename std::list<Started>::iterator> matcher;
    for (auto old = earlier.begin(); old != earlier.end(); ++old) matcher.add(old->effect, old);
    for (const T& effect : effects) {
      if (const auto match = matcher.take(effect)) {
        same.splice(same.end(), earlier, *match);
      } else {
        fresh.push_back(effect);
      }
    }
    if (!same.empty()) frames_[frame] = std::move(same);

    for (const Started& gone : earlier) call(handlers_.stop, gone);
    for (T& effect : fresh)
      call(handlers_.start, frames_[frame].emplace_back(Started{std::move(effect), ++last_id_}));
  }

  /// The frames up to this one will not run again. Confirms their effects, oldest first, and forgets them.
  void confirm(std::int64_t frame) {
    confirmed_ = std::max(confirmed_, frame);
    while (!frames_.empty() && frames_.begin()->first <= confirmed_)
      call(handlers_.confirm, take_first(frames_.begin()));
  }

  /// For a rewind by hand, after which the player should hear everything anew: stops the unconfirmed effects
  /// of the frames after this one, and takes those frames for new when they come again.
  void rewind(std::int64_t frame) {
    confirmed_ = std::min(confirmed_, frame);
    for (auto later = frames_.upper_bound(frame); later != frames_.end(); later = frames_.upper_bound(frame))
      call(handlers_.stop, take_first(later));
  }

 private:
  struct Started {
    T effect;
    Id id;
  };
  using Frames = std::map<std::int64_t, std::list<Started>>;  // none is empty

  static void call(const std::function<void(const T&, Id)>& handler, const Started& started) {
    if (handler) handler(started.effect, started.id);
  }

  // One at a time, so that a handler that throws neither loses nor repeats the others.
  Started take_first(typename Frames::iterator frame) {
    Started first = std::move(frame->second.front());
    frame->second.pop_front();
    if (frame->second.empty()) frames_.erase(frame);
    return first;
  }

  Handlers handlers_;
  Frames frames_;
  std::int64_t confirmed_ = std::numeric_limits<std::int64_t>::min();
  Id last_id_ = 0;
};

}  // namespace takt
