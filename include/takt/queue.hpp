#pragma once

#include <cstddef>
#include <list>
#include <optional>
#include <utility>

#include "takt/containers.hpp"
#include "takt/detail/member.hpp"

namespace takt {

/// Items that are kept until taken, first in, first out: for a reader that may be busy or paused.
/// Each goes to one reader, the first whose turn comes.
template <class T>
class Queue final : public detail::Member {
  class Pop;

 public:
  /// Belongs to the current scope. Outside `make` and tasks there is none, which is an `Error`.
  Queue() : Member(nullptr) {}
  /// Belongs to `scope`, which may be a `World`.
  explicit Queue(Scope& scope) : Member(&scope) {}

  /// Takes effect when this phase ends.
  void push(T item) {
    mark_busy();
    items_.push_back(std::move(item));
  }

  /// A wait that gives the oldest item, at once if there is one. If it loses an `any`, it takes nothing.
  [[nodiscard]] Pop pop() noexcept { return Pop{*this}; }

  [[nodiscard]] std::optional<T> try_pop() {
    if (available_ == 0) return std::nullopt;
    detail::check_writable(*node().runtime, "Taking from a Queue");
    std::optional<T> item{std::in_place, std::move(items_.front())};
    items_.pop_front();
    --available_;
    return item;
  }

  /// The number of items that can be taken now.
  [[nodiscard]] std::size_t size() const noexcept { return available_; }
  [[nodiscard]] bool empty() const noexcept { return available_ == 0; }

 private:
  class Pop final : public detail::Wait {
   public:
    explicit Pop(Queue& queue) noexcept : queue_(&queue), listener_(queue.listeners_) {}

    detail::Poll poll(detail::Line& line) override {
      if (!listener_.linked()) return detail::Poll::sleep;
      queue_->check_waiter();
      if (auto item = queue_->try_pop()) item_.emplace(std::move(*item));
      return listener_.done_if(item_.has_value(), line);
    }

    [[nodiscard]] detail::Awaited describe(const detail::Clock& /*clock*/,
                                           std::int64_t /*now*/) const noexcept override {
      return listener_.describe(detail::Awaited::Kind::item, queue_);
    }

    T take() { return std::move(*item_); }

   private:
    Queue* queue_;
    detail::Listener listener_;
    std::optional<T> item_;
  };

  bool end_phase(unsigned /*phase*/) noexcept override {
    available_ = items_.size();
    detail::Listener::wake_all(listeners_);
    return false;
  }

  void abandon() noexcept override {
    items_.clear();
    available_ = 0;
  }

  std::list<T, Allocator<T>> items_{Allocator<T>{scope()}};  // the available ones, then this phase's
  std::size_t available_ = 0;
  detail::List<detail::Listener> listeners_;
};

}  // namespace takt
