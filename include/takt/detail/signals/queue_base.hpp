#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "takt/detail/base/heap.hpp"
#include "takt/detail/scheduler/wait.hpp"
#include "takt/detail/signals/member.hpp"
#include "takt/phase.hpp"

namespace takt::detail {

/// The half of a `Queue` that does not depend on the items: whom to wake.
///
/// An item goes to the first reader whose turn comes. So while there are items, only the first reader of the
/// coming phase is woken. When that one has had its chance, and items are left, it wakes the next.
class QueueBase : public Member {
 protected:
  class Reader : public Wait, public HeapNode {
   public:
    explicit Reader(QueueBase& queue) noexcept : queue_(&queue), listener_(queue.listeners_) {}
    Reader(const Reader&) = default;

    [[nodiscard]] Awaited describe(const Clock& clock, std::int64_t now) const noexcept final;
    void withdraw() noexcept final;
    [[nodiscard]] bool goes_before(const Reader& other) const noexcept;

   protected:
    ~Reader() { Reader::withdraw(); }

    /// Null once it is gone. Fails if it is of another world.
    [[nodiscard]] QueueBase* queue() const;
    /// Call at the end of a poll.
    Poll done_if(bool served, Line& line) noexcept;

   private:
    friend QueueBase;

    bool woken_ = false;
    Phase phase_ = Phase::logic;
    QueueBase* queue_;
    const TaskRecord* task_ = nullptr;
    Listener listener_;
  };

  explicit QueueBase(Scope* scope) : Member(scope) {}
  ~QueueBase() = default;

  /// Call when `phase` ends, with `available` up to date. True if there is more to do in the next.
  bool offer(unsigned phase) noexcept;

  std::size_t available = 0;

 private:
  void pause_changed() noexcept final;
  void wake_next(Phase phase) noexcept;
  [[nodiscard]] Heap<Reader>& asleep_in(Phase phase) noexcept {
    return asleep_[static_cast<std::size_t>(phase)];
  }

  std::array<Heap<Reader>, phase_count> asleep_;
  List<Listener> listeners_;
};

}  // namespace takt::detail
