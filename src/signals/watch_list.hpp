#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "arena/arena.hpp"
#include "memory/directory.hpp"
#include "takt/detail/scopes/box.hpp"
#include "takt/watch.hpp"

namespace takt::detail {

struct Condition;

struct WatchEntry {
  std::basic_string<char, std::char_traits<char>, ArenaAllocator<char>> name;
  Owned<> source;
  Reader reader;
  const void* subject;
  const void* owner;
  std::uint64_t id;
  Condition* condition = nullptr;  // within `source`, if this is no watch but a condition

  [[nodiscard]] Reading::Value read() const { return reader.read(*source); }
};

/// A world's watches, oldest first. Each is tied to two addresses, its subject and its owner, and ends when
/// the memory at either is released. That one rule covers coroutines, scopes, pools and containers.
/// The conditions of `takt::always` end by the same rule, so they are kept here too, in a list of their own.
class WatchList {
  using Watches = std::list<WatchEntry, ArenaAllocator<WatchEntry>>;

 public:
  /// Ids and revisions are serials, so that none is ever given twice.
  WatchList(Arena& arena, const Listing& serials) noexcept
      : watches_(arena), conditions_(arena), ties_(arena), serials_(serials) {}

  void add(const void* owner, std::string_view name, const void* subject, Owned<> source, Reader reader);
  void add_condition(const void* owner, std::string_view name, Condition& condition, Owned<> source);

  void end_within(const void* begin, std::size_t size) noexcept {
    if (may_end_within(begin, size)) end_tied(begin, size);
  }

  /// Ends those that were made between two of the world's serials.
  void end_made(std::uint64_t after, std::uint64_t until) noexcept;

  /// A quick test, since every block that is freed must be asked about, and few have a watch.
  [[nodiscard]] bool may_end_within(const void* begin, std::size_t size) const noexcept {
    if (ties_.empty()) return false;
    const auto first = reinterpret_cast<std::uintptr_t>(begin);
    return size > cell_size || (ties_near_[cell_of(first)] | ties_near_[cell_of(first + size - 1)]) != 0;
  }

  /// The oldest watch on `subject`, or null.
  [[nodiscard]] const WatchEntry* find(const void* subject) const noexcept;

  [[nodiscard]] std::uint64_t revision() const noexcept { return revision_; }
  [[nodiscard]] auto begin() const noexcept { return watches_.begin(); }
  [[nodiscard]] auto end() const noexcept { return watches_.end(); }
  [[nodiscard]] const Watches& conditions() const noexcept { return conditions_; }

  void validate() const;

 private:
  using Tie = std::pair<std::uintptr_t, std::uint64_t>;  // an address and a watch's id
  using Ties =
      std::map<Tie, Watches::iterator, std::less<>, ArenaAllocator<std::pair<const Tie, Watches::iterator>>>;

  static constexpr std::size_t cell_size = 256;
  static constexpr std::size_t cell_count = 512;
  static std::size_t cell_of(std::uintptr_t address) noexcept { return address / cell_size % cell_count; }
  void count_ties(const WatchEntry& watch, int change) noexcept;

  static Tie tie(const void* address, std::uint64_t id) noexcept {
    return {reinterpret_cast<std::uintptr_t>(address), id};
  }
  WatchEntry& add_to(Watches& list, const void* owner, std::string_view name, const void* subject,
                     Owned<> source);
  void remove(Watches::iterator watch) noexcept;
  void end_tied(const void* begin, std::size_t size) noexcept;

  Watches watches_;
  Watches conditions_;
  Ties ties_;
  const Listing& serials_;
  std::uint64_t revision_ = 0;
  std::array<int, cell_count> ties_near_{};  // by cell, of which far-apart addresses share one
};

}  // namespace takt::detail
