#pragma once

#include <cstddef>
#include <list>
#include <optional>
#include <utility>

#include "takt/containers.hpp"
#include "takt/detail/memory/incoming.hpp"
#include "takt/detail/signals/queue_base.hpp"
#include "takt/detail/signals/value_digest.hpp"

namespace takt {

/// A first-in, first-out queue. Items stay until they are taken, so a reader that is busy or paused misses
/// none. Each item goes to one reader, the first whose turn comes, and the others keep waiting.
template <class T>
class Queue final : public detail::QueueBase {
  class Pop;

 public:
  /// Belongs to the current scope. Outside `make` and tasks there is none, which is an `Error`.
  Queue() : QueueBase(nullptr) {}
  /// Belongs to `scope`, which may be a `World`.
  explicit Queue(Scope& scope) : QueueBase(&scope) {}

  /// Takes effect when this phase ends.
  void push(T item) {
    mark_busy();
    items_.push_back(detail::take_in<T>(node(), item));
  }

  /// A wait that gives the oldest item, at once if there is one. If it loses an `any`, it takes nothing.
  [[nodiscard]] Pop pop() noexcept { return Pop{*this}; }

  [[nodiscard]] std::optional<T> try_pop() {
    if (available == 0) return std::nullopt;
    detail::check_writable(*node().runtime, "Taking from a Queue");
    std::optional<T> item{std::in_place, std::move(items_.front())};
    items_.pop_front();
    --available;
    return item;
  }

  /// The number of items that can be taken now.
  [[nodiscard]] std::size_t size() const noexcept { return available; }
  [[nodiscard]] bool empty() const noexcept { return available == 0; }

 private:
  class Pop final : public Reader {
   public:
    explicit Pop(Queue& source) noexcept : Reader(source) {}

    detail::Poll poll(detail::Line& line) override {
      auto* source = static_cast<Queue*>(queue());
      if (!source) return detail::Poll::sleep;
      if (auto item = source->try_pop()) item_.emplace(std::move(*item));
      return done_if(item_.has_value(), line);
    }

    T take() { return std::move(*item_); }

   private:
    std::optional<T> item_;
  };

  bool end_phase(unsigned phase) noexcept override {
    available = items_.size();
    return offer(phase);
  }

  [[nodiscard]] Print print() const override {
    return {detail::digest_of_value(items_), detail::label_of<Queue>()};
  }

  void abandon() noexcept override {
    items_.clear();
    available = 0;
  }

  std::list<T, Allocator<T>> items_{Allocator<T>{scope()}};  // the available ones, then this phase's
};

}  // namespace takt
