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

#include "takt/detail/base/matcher.hpp"

namespace takt {

/// Makes effects, such as sounds, happen once even though rollback runs their frames several times. Keep it
/// outside the world. It remembers each frame's effects until you confirm that frame.
template <class T>
class Reconciler {
  static_assert(std::copy_constructible<T> && std::equality_comparable<T>,
                "A Reconciler must tell an effect that it has seen: give its type an operator==.");

 public:
  /// Identifies one effect, from its start until it is stopped or confirmed. An id is never used twice.
  using Id = std::uint64_t;

  /// Any may be empty. They must not call the reconciler.
  struct Handlers {
    /// A frame has this effect for the first time. Begin what can be taken back, such as a sound.
    std::function<void(const T&, Id)> start = {};
    /// The effect was started, but the corrected frame does not have it. Take it back.
    std::function<void(const T&, Id)> stop = {};
    /// The effect was started, and its frame is now final. Do what cannot be undone, such as granting a
    /// trophy.
    std::function<void(const T&, Id)> confirm = {};
  };

  /// If a rollback moves an effect by up to `slack` frames, it counts as the same effect and does not start
  /// again. The price is that an effect which vanishes is stopped only after `slack` more frames are
  /// recorded.
  explicit Reconciler(Handlers handlers, int slack = 0)
      : handlers_(std::move(handlers)), slack_(std::max(slack, 0)) {}

  /// Call after every step, including repeated ones, with that frame's effects, even if there are none.
  /// Effects that the frame no longer has are stopped, and then new ones are started. Two equal effects in a
  /// frame count as two. A frame that is already confirmed is ignored.
  ///
  /// With only `==`, each new effect is compared with all old ones. For thousands in a frame, give `T` a
  /// `std::hash` or an `operator<=>`.
  template <std::ranges::input_range Effects = std::initializer_list<T>>
  void record(std::int64_t frame, const Effects& effects) {
    if (frame <= confirmed_) return;
    std::list<Started> same;
    std::vector<T> fresh;
    Candidates here;
    add_candidates(here, frames_, frame, frame);
    for (const T& effect : effects)
      if (!take_match(here, effect, same)) fresh.push_back(effect);
    if (auto rest = frames_.extract(frame); rest && !rest.mapped().empty())
      missing_[frame].splice(missing_[frame].end(), rest.mapped());
    if (slack_ > 0 && !fresh.empty()) take_moved(frame, fresh, same);
    if (!same.empty()) frames_[frame] = std::move(same);

    stop_missing(frame - slack_);
    for (T& effect : fresh)
      call(handlers_.start, frames_[frame].emplace_back(Started{std::move(effect), ++last_id_}));
  }

  /// The frames up to this one will not run again. Confirms their effects, oldest first, and forgets them.
  void confirm(std::int64_t frame) {
    confirmed_ = std::max(confirmed_, frame);
    while (!missing_.empty() && missing_.begin()->first + slack_ <= confirmed_)
      call(handlers_.stop, take_first(missing_, missing_.begin()));
    while (!frames_.empty() && frames_.begin()->first <= confirmed_)
      call(handlers_.confirm, take_first(frames_, frames_.begin()));
  }

  /// Call this when the player rewinds, and should hear everything again. It stops the unconfirmed effects of
  /// the frames after `frame`, and treats those frames as new when they run again.
  void rewind(std::int64_t frame) {
    confirmed_ = std::min(confirmed_, frame);
    stop_missing(std::numeric_limits<std::int64_t>::max());
    for (auto later = frames_.upper_bound(frame); later != frames_.end(); later = frames_.upper_bound(frame))
      call(handlers_.stop, take_first(frames_, later));
  }

 private:
  struct Started {
    T effect;
    Id id;
  };
  using Frames = std::map<std::int64_t, std::list<Started>>;  // none is empty
  using Candidates =
      detail::Matcher<T, std::pair<std::list<Started>*, typename std::list<Started>::iterator>>;

  static void add_candidates(Candidates& candidates, Frames& frames, std::int64_t first, std::int64_t last) {
    for (auto each = frames.lower_bound(first); each != frames.end() && each->first <= last; ++each)
      for (auto old = each->second.begin(); old != each->second.end(); ++old)
        candidates.add(old->effect, {&each->second, old});
  }

  static bool take_match(Candidates& candidates, const T& effect, std::list<Started>& same) {
    const auto match = candidates.take(effect);
    if (match) same.splice(same.end(), *match->first, match->second);
    return match.has_value();
  }

  // What later frames hold is from before the correction, as they have yet to run again.
  void take_moved(std::int64_t frame, std::vector<T>& fresh, std::list<Started>& same) {
    Candidates nearby;
    add_candidates(nearby, missing_, frame - slack_, frame + slack_);
    add_candidates(nearby, frames_, frame + 1, frame + slack_);
    for (T& effect : std::exchange(fresh, {}))
      if (!take_match(nearby, effect, same)) fresh.push_back(std::move(effect));
    for (Frames* frames : {&missing_, &frames_})
      std::erase_if(*frames, [](const auto& each) { return each.second.empty(); });
  }

  void stop_missing(std::int64_t last) {
    while (!missing_.empty() && missing_.begin()->first <= last)
      call(handlers_.stop, take_first(missing_, missing_.begin()));
  }

  static void call(const std::function<void(const T&, Id)>& handler, const Started& started) {
    if (handler) handler(started.effect, started.id);
  }

  // One at a time, so that a handler that throws neither loses nor repeats the others.
  static Started take_first(Frames& frames, typename Frames::iterator frame) {
    Started first = std::move(frame->second.front());
    frame->second.pop_front();
    if (frame->second.empty()) frames.erase(frame);
    return first;
  }

  Handlers handlers_;
  std::int64_t slack_;
  Frames frames_;
  Frames missing_;  // gone from their frames, and perhaps only moved
  std::int64_t confirmed_ = std::numeric_limits<std::int64_t>::min();
  Id last_id_ = 0;
};

}  // namespace takt
