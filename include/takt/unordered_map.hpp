#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <list>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "takt/containers.hpp"
#include "takt/defer.hpp"

namespace takt {

/// A hash map in memory that rewinds. It iterates in the order of insertion, so a game that loops over it is
/// the same on every platform, which it would not be with `std::unordered_map`.
///
/// It has the usual members of `std::unordered_map`, but none for buckets or node handles. References and
/// iterators to an item stay valid until it is erased. `Hash` and `Equal` are default-constructed.
template <class Key, class T, class Hash = std::hash<Key>, class Equal = std::equal_to<Key>>
class unordered_map {
 public:
  using key_type = Key;
  using mapped_type = T;
  using value_type = std::pair<const Key, T>;
  using size_type = std::size_t;
  using allocator_type = Allocator<value_type>;
  using iterator = typename std::list<value_type, allocator_type>::iterator;
  using const_iterator = typename std::list<value_type, allocator_type>::const_iterator;

  unordered_map() : unordered_map(allocator_type{}) {}
  explicit unordered_map(const allocator_type& allocator)
      : items_(allocator), index_(items_.get_allocator()) {}
  template <std::input_iterator Iterator>
  unordered_map(Iterator first, Iterator last, const allocator_type& allocator = {})
      : unordered_map(allocator) {
    insert(first, last);
  }
  unordered_map(std::initializer_list<value_type> items, const allocator_type& allocator = {})
      : unordered_map(items.begin(), items.end(), allocator) {}

  unordered_map(const unordered_map& other, const allocator_type& allocator = {})
      : unordered_map(other.begin(), other.end(), allocator) {}
  unordered_map(unordered_map&&) noexcept = default;
  unordered_map(unordered_map&& other, const allocator_type& allocator) : unordered_map(allocator) {
    *this = std::move(other);
  }
  ~unordered_map() = default;

  unordered_map& operator=(const unordered_map& other) {
    if (this == &other) return *this;
    clear();
    insert(other.begin(), other.end());
    return *this;
  }

  // NOLINTNEXTLINE(performance-noexcept-move-constructor): from another allocator, it allocates
  unordered_map& operator=(unordered_map&& other) {
    if (this == &other) return *this;
    clear();
    if (get_allocator() == other.get_allocator()) {
      swap(other);
    } else {
      for (value_type& item : other) try_emplace(item.first, std::move(item.second));
    }
    other.clear();
    return *this;
  }

  [[nodiscard]] allocator_type get_allocator() const noexcept { return items_.get_allocator(); }
  [[nodiscard]] iterator begin() noexcept { return items_.begin(); }
  [[nodiscard]] iterator end() noexcept { return items_.end(); }
  [[nodiscard]] const_iterator begin() const noexcept { return items_.begin(); }
  [[nodiscard]] const_iterator end() const noexcept { return items_.end(); }
  [[nodiscard]] const_iterator cbegin() const noexcept { return begin(); }
  [[nodiscard]] const_iterator cend() const noexcept { return end(); }
  [[nodiscard]] size_type size() const noexcept { return items_.size(); }
  [[nodiscard]] bool empty() const noexcept { return items_.empty(); }
  void reserve(size_type count) { index_.reserve(count); }

  [[nodiscard]] iterator find(const Key& key) {
    const auto found = index_.find(&key);
    return found == index_.end() ? end() : found->second;
  }
  [[nodiscard]] const_iterator find(const Key& key) const {
    const auto found = index_.find(&key);
    return found == index_.end() ? end() : found->second;
  }
  [[nodiscard]] bool contains(const Key& key) const { return index_.contains(&key); }
  [[nodiscard]] size_type count(const Key& key) const { return index_.count(&key); }

  /// A key that is missing throws `std::out_of_range`.
  [[nodiscard]] T& at(const Key& key) { return index_.at(&key)->second; }
  [[nodiscard]] const T& at(const Key& key) const { return index_.at(&key)->second; }

  T& operator[](const Key& key) { return try_emplace(key).first->second; }
  T& operator[](Key&& key) { return try_emplace(std::move(key)).first->second; }

  template <class... Args>
  std::pair<iterator, bool> emplace(Args&&... args) {
    const auto item = items_.emplace(items_.end(), std::forward<Args>(args)...);
    bool added = false;
    const auto undo = defer([&] {
      if (!added) items_.erase(item);
    });
    const auto entry = index_.try_emplace(&item->first, item);
    added = entry.second;
    return {entry.first->second, added};
  }

  template <class... Args>
  std::pair<iterator, bool> try_emplace(const Key& key, Args&&... args) {
    return emplace_if_new(key, std::forward<Args>(args)...);
  }
  template <class... Args>
  std::pair<iterator, bool> try_emplace(Key&& key, Args&&... args) {
    return emplace_if_new(std::move(key), std::forward<Args>(args)...);
  }

  std::pair<iterator, bool> insert(const value_type& item) { return try_emplace(item.first, item.second); }
  std::pair<iterator, bool> insert(value_type&& item) {
    return try_emplace(item.first, std::move(item.second));
  }
  /// A hint is ignored. These serve `std::inserter`.
  iterator insert(const_iterator /*hint*/, const value_type& item) { return insert(item).first; }
  iterator insert(const_iterator /*hint*/, value_type&& item) { return insert(std::move(item)).first; }
  void insert(std::initializer_list<value_type> items) { insert(items.begin(), items.end()); }
  template <std::input_iterator Iterator>
  void insert(Iterator first, Iterator last) {
    for (; first != last; ++first) emplace(*first);
  }

  /// A key that is there keeps its place in the order.
  template <class Value = T>
  std::pair<iterator, bool> insert_or_assign(Key key, Value&& value) {
    const iterator item = find(key);
    if (item == end()) return try_emplace(std::move(key), std::forward<Value>(value));
    item->second = std::forward<Value>(value);
    return {item, false};
  }

  iterator erase(const_iterator item) {
    index_.erase(&item->first);
    return items_.erase(item);
  }
  iterator erase(iterator item) { return erase(const_iterator{item}); }
  iterator erase(const_iterator first, const_iterator last) {
    for (auto item = first; item != last; ++item) index_.erase(&item->first);
    return items_.erase(first, last);
  }
  size_type erase(const Key& key) {
    const iterator item = find(key);
    if (item == end()) return 0;
    erase(item);
    return 1;
  }

  void clear() noexcept {
    index_.clear();
    items_.clear();
  }

  void swap(unordered_map& other) noexcept {
    items_.swap(other.items_);
    index_.swap(other.index_);
  }

  template <class Predicate>
  friend size_type erase_if(unordered_map& items, Predicate predicate) {
    const size_type before = items.size();
    for (auto item = items.begin(); item != items.end();)
      item = predicate(*item) ? items.erase(item) : std::next(item);
    return before - items.size();
  }

  /// The order makes no difference.
  friend bool operator==(const unordered_map& a, const unordered_map& b) {
    return a.size() == b.size() && std::all_of(a.begin(), a.end(), [&](const value_type& item) {
             const const_iterator other = b.find(item.first);
             return other != b.end() && other->second == item.second;
           });
  }

 private:
  struct HashOfKey {
    std::size_t operator()(const Key* key) const { return Hash{}(*key); }
  };
  struct EqualKeys {
    bool operator()(const Key* a, const Key* b) const { return Equal{}(*a, *b); }
  };

  template <class K, class... Args>
  std::pair<iterator, bool> emplace_if_new(K&& key, Args&&... args) {
    if (const iterator item = find(key); item != end()) return {item, false};
    return emplace(std::piecewise_construct, std::forward_as_tuple(std::forward<K>(key)),
                   std::forward_as_tuple(std::forward<Args>(args)...));
  }

  std::list<value_type, allocator_type> items_;
  std::unordered_map<const Key*, iterator, HashOfKey, EqualKeys,
                     Allocator<std::pair<const Key* const, iterator>>>
      index_;
};

}  // namespace takt
