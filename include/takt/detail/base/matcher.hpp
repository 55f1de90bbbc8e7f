#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <functional>
#include <list>
#include <map>
#include <optional>
#include <type_traits>

namespace takt::detail {

/// Finds values by equality, each once, and gives their ids.
///
/// It narrows the search by a hash or an order if the type has one. Then it looks outwards from the last
/// match, so that values which come in much the same order, or its reverse, are quick for any type.
template <class T, class Id>
class Matcher {
 public:
  /// The value must stay where it is.
  void add(const T& value, Id id) {
    Group& group = groups_[key_of(value)];
    group.items.push_back({&value, id});
    group.cursor = group.items.begin();
  }

  std::optional<Id> take(const T& value) {
    const auto found = groups_.find(key_of(value));
    if (found == groups_.end()) return std::nullopt;
    auto& [items, cursor] = found->second;
    for (auto ahead = cursor, behind = cursor; ahead != items.end() || behind != items.begin();) {
      auto match = ahead == items.end() ? ahead : ahead++;
      if (match == items.end() || !(*match->value == value)) {
        if (behind == items.begin()) continue;
        match = --behind;
        if (!(*match->value == value)) continue;
      }
      const Id id = match->id;
      cursor = items.erase(match);
      return id;
    }
    return std::nullopt;
  }

 private:
  struct Item {
    const T* value;
    Id id;
  };
  struct Group {
    std::list<Item> items;
    typename std::list<Item>::iterator cursor;
  };
  struct ByOrder {
    const T* value;
    bool operator<(const ByOrder& other) const { return std::is_lt(*value <=> *other.value); }
  };

  static constexpr bool hashed = requires(const T& value) { std::hash<T>{}(value); };
  using Key = std::conditional_t<!hashed && std::three_way_comparable<T>, ByOrder, std::size_t>;

  static Key key_of(const T& value) {
    if constexpr (hashed) {
      return std::hash<T>{}(value);
    } else if constexpr (std::same_as<Key, ByOrder>) {
      return {&value};
    } else {
      return 0;
    }
  }

  std::map<Key, Group> groups_;
};

}  // namespace takt::detail
