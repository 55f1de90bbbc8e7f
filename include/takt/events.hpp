#pragma once

#include <array>
#include <cstddef>
#include <iterator>
#include <optional>
#include <utility>

#include "takt/containers.hpp"
#include "takt/detail/memory/incoming.hpp"
#include "takt/detail/scopes/box.hpp"
#include "takt/detail/signals/member.hpp"
#include "takt/detail/signals/value_digest.hpp"

namespace takt {

class Simulation;

/// A list of events in the order emitted. Each is visible for one lap: from the end of the phase that emitted
/// it to the end of the same phase in the next frame.
///
/// `co_await events` gives a copy of the first visible event that the caller (a task, or one branch of an
/// `any` or `all`) has not yet received in this frame, and waits if there is none. Do not await inside a
/// range-for over the events, because the list changes from frame to frame.
template <class T>
class Events final : public detail::Member {
  class Next;

 public:
  class Iterator {
   public:
    using value_type = T;
    using difference_type = std::ptrdiff_t;
    using iterator_category = std::forward_iterator_tag;

    Iterator() = default;
    const T& operator*() const noexcept { return events_->items_[index_]->value; }
    const T* operator->() const noexcept { return &**this; }
    Iterator& operator++() noexcept { return *this = Iterator{events_, index_ + 1}; }
    Iterator operator++(int) noexcept { return {events_, index_++}; }
    bool operator==(const Iterator&) const = default;

   private:
    friend Events;
    Iterator(const Events* events, std::size_t index) noexcept : events_(events), index_(index) {}

    const Events* events_ = nullptr;
    std::size_t index_ = 0;
  };

  /// Belongs to the current scope. Outside `make` and tasks there is none, which is an `Error`.
  Events() : Member(nullptr) {}
  /// Belongs to `scope`, which may be a `World`.
  explicit Events(Scope& scope) : Member(&scope) {}
  ~Events() { forget(seen_); }

  /// Takes effect when this phase ends, so it is safe while iterating.
  void emit(T event) {
    mark_busy();
    items_.push_back(detail::Box<T>::make(node(), detail::take_in<T>(node(), event)));
  }

  [[nodiscard]] std::size_t size() const noexcept { return visible() ? live_ : 0; }
  [[nodiscard]] bool empty() const noexcept { return size() == 0; }
  [[nodiscard]] Iterator begin() const noexcept { return {this, 0}; }
  [[nodiscard]] Iterator end() const noexcept { return {this, size()}; }

 private:
  friend Simulation;
  using Items = vector<detail::Owned<detail::Box<T>>>;

  class Next final : public detail::Wait {
   public:
    explicit Next(const Events& events) noexcept : events_(&events), listener_(events.listeners_) {}

    detail::Poll poll(detail::Line& line) override {
      if (!listener_.linked()) return detail::Poll::sleep;
      events_->check_waiter();
      const std::size_t index = detail::see_next(events_->seen_, events_->size());
      if (index < events_->size()) event_.emplace(events_->items_[index]->value);
      return listener_.done_if(event_.has_value(), line);
    }

    [[nodiscard]] detail::Awaited describe(const detail::Clock& /*clock*/,
                                           std::int64_t /*now*/) const noexcept override {
      return listener_.describe(detail::Awaited::Kind::event, events_);
    }

    T take() { return std::move(*event_); }

   private:
    const Events* events_;
    detail::Listener listener_;
    std::optional<T> event_;
  };

  friend Next as_wait(const Events& events) noexcept { return Next{events}; }

  bool end_phase(unsigned phase) noexcept override {
    const std::size_t fresh = items_.size() - live_;
    const std::size_t expired = std::exchange(emitted_[phase], fresh);
    live_ += fresh - expired;
    items_.erase(items_.begin(), items_.begin() + static_cast<std::ptrdiff_t>(expired));
    if (fresh > 0) detail::Listener::wake_all(listeners_);
    return live_ > 0;
  }

  [[nodiscard]] Print print() const override {
    if (detail::is_effect<T> || items_.empty()) return {};
    Digest sum;
    for (const auto& item : items_) sum.add(detail::digest_of_value(item->value));
    return {sum.value(), detail::label_of<Events>()};
  }

  [[nodiscard]] detail::Owned<> take_unread() override {
    if (items_.empty()) return {};
    detail::Owned<> unread = detail::Box<Items>::make(node(), std::move(items_));
    live_ = 0;
    emitted_ = {};
    return unread;
  }

  void reappear() noexcept override { detail::Listener::wake_all(listeners_); }

  // NOLINTNEXTLINE(bugprone-exception-escape): equal allocators, so the assignment takes no memory
  void abandon() noexcept override { items_ = Items{items_.get_allocator()}; }

  // The live events, then those emitted in this phase. Each has its own block, so emitting moves none.
  Items items_{scope()};
  std::size_t live_ = 0;
  std::array<std::size_t, detail::lap_length> emitted_{};  // in each phase of the last lap
  mutable detail::Seen seen_;
  mutable detail::List<detail::Listener> listeners_;
};

}  // namespace takt
