#pragma once

#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "takt/detail/base/list.hpp"
#include "takt/detail/scopes/box.hpp"
#include "takt/detail/tasks/running.hpp"

// How an upper layer keeps state of its own in a world, without the core knowing its type. The state is made
// on first use, so a game without that layer pays nothing.
//
// Such a type has a `static constexpr std::string_view key`. An address would not do, since a scene library
// has its own copy of each static variable.

namespace takt::detail {

/// State in the arena, which rewinds.
class RewoundStates {
 public:
  template <class T>
  [[nodiscard]] T* find() const noexcept {
    for (const Entry& entry : entries_)
      if (entry.key == T::key) return &static_cast<Box<Of<T>>&>(*entry.box).value.state;
    return nullptr;
  }

  /// It is constructed in the root scope.
  template <class T>
  T& get(ScopeNode& root) {
    if (T* known = find<T>()) return *known;
    Box<Of<T>>* box = Box<Of<T>>::make(root).release();
    box->value.key = T::key;
    box->value.box = box;
    entries_.push(box->value);
    return box->value.state;
  }

  void destroy(Runtime& runtime) noexcept {
    while (const Entry* entry = entries_.pop()) entry->box->destroy(runtime);
  }

 private:
  struct Entry : Link<Entry> {
    std::string_view key;
    Object* box = nullptr;
  };
  template <class T>
  struct Of : Entry {
    T state;
  };

  List<Entry> entries_;
};

/// State on the heap, which a restore leaves as it is: caches and buffers.
class LocalStates {
 public:
  template <class T>
  T& get() {
    for (const auto& [key, state] : states_)
      if (key == T::key) return *static_cast<T*>(state.get());
    const Bookkeeping bookkeeping;
    return *static_cast<T*>(states_.emplace_back(T::key, std::make_shared<T>()).second.get());
  }

 private:
  std::vector<std::pair<std::string_view, std::shared_ptr<void>>> states_;
};

}  // namespace takt::detail
