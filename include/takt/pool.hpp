#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <new>
#include <type_traits>
#include <utility>

#include "takt/containers.hpp"
#include "takt/defer.hpp"
#include "takt/detail/base/chunked.hpp"
#include "takt/detail/memory/incoming.hpp"
#include "takt/detail/signals/member.hpp"
#include "takt/detail/tasks/actor_core.hpp"
#include "takt/detail/tasks/context.hpp"
#include "takt/scope.hpp"
#include "takt/unique_ptr.hpp"

namespace takt {

template <class T>
class Pool;
template <class T>
class Actors;
class Digest;

namespace detail {
struct PoolSlots;
}

/// A weak reference to an object in a `Pool`. It is a plain value, and rewinds with the world. Once the
/// object is removed, the handle is *dead* for good, and `get` gives null. So does `get` on any other pool. A
/// default handle is dead.
template <class T>
class Handle {
 public:
  Handle() = default;

  /// Older objects come first.
  auto operator<=>(const Handle&) const = default;

 private:
  friend class Pool<T>;
  friend class Digest;
  friend struct detail::PoolSlots;
  Handle(std::uint64_t generation, std::size_t index) noexcept : generation_(generation), index_(index) {}

  std::uint64_t generation_ = 0;
  std::size_t index_ = 0;
};

namespace detail {

/// Counts up from 1 over all pools of a world.
std::uint64_t next_generation(Runtime& runtime) noexcept;

}  // namespace detail

/// Objects that come and go, at addresses that never change. They may hold signals and scopes.
/// Iteration is in slot order, which depends only on the sequence of `add` and `remove`. Both are safe while
/// iterating; an object added meanwhile may or may not be visited.
template <class T>
class Pool final : public detail::Member {
  struct Slot;

  template <class Item>
  class BasicIterator {
   public:
    using value_type = T;
    using difference_type = std::ptrdiff_t;
    using iterator_category = std::forward_iterator_tag;

    BasicIterator() = default;
    Item& operator*() const noexcept { return pool_->slots_[index_].object; }
    Item* operator->() const noexcept { return &**this; }
    BasicIterator& operator++() noexcept { return *this = BasicIterator{pool_, index_ + 1, end_}; }
    BasicIterator operator++(int) noexcept { return std::exchange(*this, std::next(*this)); }
    bool operator==(const BasicIterator& other) const noexcept { return index_ == other.index_; }

   private:
    friend Pool;
    BasicIterator(const Pool* pool, std::size_t from, std::size_t end) noexcept
        : pool_(pool), index_(from), end_(end) {
      while (index_ < end_ && pool_->slots_[index_].generation == 0) ++index_;
      if (index_ >= end_) index_ = none;
    }

    const Pool* pool_ = nullptr;
    std::size_t index_ = none;
    std::size_t end_ = 0;
  };

 public:
  using Iterator = BasicIterator<T>;
  using ConstIterator = BasicIterator<const T>;

  /// Belongs to the current scope. Outside `make` and tasks there is none, which is an `Error`.
  Pool() : Pool(nullptr) {}
  /// Belongs to `scope`, which may be a `World`.
  explicit Pool(Scope& scope) : Pool(&scope) {}
  /// These two give the pool a child scope with its own random stream, which the objects and their scopes
  /// use.
  explicit Pool(RandomStream stream) : Pool() { move_to_own_scope(stream); }
  Pool(Scope& scope, RandomStream stream) : Pool(scope) { move_to_own_scope(stream); }
  ~Pool() { destroy_all(); }

  /// Constructs an object now, with the pool's scope as the current scope.
  template <class... Args>
  Handle<T> add(Args&&... args) {
    return construct(detail::take_in<Args>(node(), args)...);
  }

  /// At once, the handle is dead and iteration skips the object. The object is destroyed when this phase
  /// ends, so references to it are valid until then. Returns false if the handle was already dead.
  bool remove(Handle<T> handle) {
    if (!get(handle)) return false;
    mark_busy();
    retire(slots_[handle.index_]);
    return true;
  }

  /// Removes each object for which `predicate` holds.
  template <class Predicate>
  void remove_if(Predicate predicate) {
    for_each_pinned([&](Handle<T> handle, T& object) {
      if (predicate(object)) remove(handle);
    });
  }

  void clear() {
    remove_if([](const T& /*object*/) { return true; });
  }

  /// The object, or null if the handle is dead.
  [[nodiscard]] T* get(Handle<T> handle) noexcept { return find(handle); }
  [[nodiscard]] const T* get(Handle<T> handle) const noexcept { return find(handle); }

  /// Calls `fn(handle, object)` for each object.
  template <class Fn>
  void for_each(Fn fn) {
    for (auto it = begin(); it != end(); ++it) fn(Handle<T>{slots_[it.index_].generation, it.index_}, *it);
  }
  template <class Fn>
  void for_each(Fn fn) const {
    for (auto it = begin(); it != end(); ++it) fn(Handle<T>{slots_[it.index_].generation, it.index_}, *it);
  }

  [[nodiscard]] std::size_t size() const noexcept { return size_; }
  [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
  [[nodiscard]] Iterator begin() noexcept { return {this, 0, used_}; }
  [[nodiscard]] Iterator end() noexcept { return {}; }
  [[nodiscard]] ConstIterator begin() const noexcept { return {this, 0, used_}; }
  [[nodiscard]] ConstIterator end() const noexcept { return {}; }

 private:
  friend struct detail::PoolSlots;
  template <class>
  friend class Actors;

  static constexpr std::size_t none = SIZE_MAX;
  static constexpr std::uint32_t no_slot = UINT32_MAX;  // more than an arena holds

  explicit Pool(Scope* scope) : Member(scope, Kind::pool) {
    detail::place_in_tree(*node().runtime, owner_);
    if constexpr (!std::is_trivially_destructible_v<T>) {
      owner_.show_objects = [](const Member& pool, detail::ExposedSearch& search) {
        for (const T& object : static_cast<const Pool&>(pool))
          search.look_at(detail::label_of<T>(), detail::memory_of(object));
      };
    }
  }

  struct Slot {
    Slot() noexcept {}  // NOLINT(modernize-use-equals-default): the union leaves the object unbuilt
    ~Slot() {}          // NOLINT(modernize-use-equals-default)

    union {
      T object;
    };
    std::uint64_t generation = 0;  // 0 unless the object is in the pool
    std::uint32_t index = 0;
    std::uint32_t next = no_slot;  // among the free or the removed
  };

  [[nodiscard]] T* find(Handle<T> handle) const noexcept {
    if (handle.generation_ == 0 || handle.index_ >= used_) return nullptr;
    Slot& slot = slots_[handle.index_];
    return slot.generation == handle.generation_ ? &slot.object : nullptr;
  }

  void move_to_own_scope(RandomStream stream) {
    const detail::Context context{node(), detail::label_of<T>(), nullptr, &owner_};
    own_scope_ = takt::make_unique<Scope>(stream);
    move_to(&detail::node_of(*own_scope_));
  }

  // What `fn` sets off may cancel the pool's holder, which then waits for the loop.
  template <class Fn>
  void for_each_pinned(Fn fn) {
    if (empty()) return;
    const detail::Pin pin{*node().runtime, owner_};
    for_each(fn);
  }

  Slot& pop(std::uint32_t& list) noexcept { return slots_[std::exchange(list, slots_[list].next)]; }

  // The object is the start of its slot.
  static Handle<T> handle_of(const T& object) noexcept {
    const Slot& slot = *reinterpret_cast<const Slot*>(&object);
    return {slot.generation, slot.index};
  }

  template <class... Args>
  Handle<T> construct(Args&&... args) {
    detail::ScopeNode& home = node();
    detail::check_writable(*home.runtime, "Adding to a Pool");
    Slot& slot = take_slot();
    bool built = false;
    const auto undo = defer([&] {
      if (!built) free_slot(slot);
    });
    const detail::Context context{home, detail::label_of<T>(), &slot.object, &owner_};
    if constexpr (std::is_constructible_v<T, Args...>) {
      ::new (static_cast<void*>(&slot.object)) T(std::forward<Args>(args)...);
    } else {
      ::new (static_cast<void*>(&slot.object)) T{std::forward<Args>(args)...};
    }
    built = true;
    slot.generation = detail::next_generation(*home.runtime);
    ++size_;
    return {slot.generation, slot.index};
  }

  Slot& take_slot() {
    if (free_ != no_slot) return pop(free_);
    if (used_ == slots_.capacity()) slots_.grow();
    slots_[used_].index = static_cast<std::uint32_t>(used_);
    return slots_[used_++];
  }

  void free_slot(Slot& slot) noexcept {
    detail::end_watches(*node().runtime, &slot, sizeof(Slot));
    slot.next = std::exchange(free_, slot.index);
  }

  void retire(Slot& slot) noexcept {
    slot.generation = 0;
    slot.next = std::exchange(removed_, slot.index);
    --size_;
  }

  // NOLINTNEXTLINE(bugprone-exception-escape): a destructor that throws ends the program, as anywhere
  bool end_phase(unsigned /*phase*/) noexcept override {
    while (removed_ != no_slot) {  // a destructor may remove more
      Slot& slot = pop(removed_);
      const detail::Context context{node(), detail::label_of<T>(), nullptr, &owner_};
      std::destroy_at(&slot.object);
      free_slot(slot);
    }
    return false;
  }

  void destroy_all() noexcept {
    while (size_ > 0 || removed_ != no_slot) {
      for (std::size_t i = 0; i < used_; ++i)
        if (slots_[i].generation != 0) retire(slots_[i]);
      Pool::end_phase(0);
    }
  }

  void abandon() noexcept override {
    destroy_all();
    slots_.clear();
    used_ = 0;
    free_ = no_slot;
    own_scope_.reset();
    owner_.leave_tree();
  }

  detail::PoolOwner owner_{*this};
  unique_ptr<Scope> own_scope_;
  detail::Chunked<Slot, Allocator, 16> slots_{scope()};
  std::size_t used_ = 0;
  std::size_t size_ = 0;
  std::uint32_t free_ = no_slot;
  std::uint32_t removed_ = no_slot;
};

}  // namespace takt
