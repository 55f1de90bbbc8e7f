#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "takt/best.hpp"

namespace takt::detail {

/// A table of bests outside any world. Merging two gives the same numbers in either order.
class [[gnu::visibility("default")]] Bests {
 public:
  struct Entry {
    Best::Is is = Best::Is::highest;
    double number = 0;
    std::string text{};

    bool operator==(const Entry&) const = default;
  };

  Bests() = default;
  /// From what `packed` gave. Other bytes are an `Error`.
  explicit Bests(std::span<const std::byte> bytes);
  [[nodiscard]] std::vector<std::byte> packed() const;

  /// Takes a score that is at least as good as the one it has. A bad name or number is an `Error`.
  void offer(const Best& best, double number, std::string_view text);
  void merge(const Bests& other);

  [[nodiscard]] const std::map<std::string, Entry, std::less<>>& entries() const noexcept { return entries_; }
  [[nodiscard]] bool empty() const noexcept { return entries_.empty(); }
  bool operator==(const Bests&) const = default;

 private:
  void take(std::string_view name, const Entry& entry);

  std::map<std::string, Entry, std::less<>> entries_;
};

[[nodiscard]] inline bool is_worse(Best::Is is, double number, double than) noexcept {
  return is == Best::Is::highest ? number < than : number > than;
}

/// As much of a player's text as a save holds, in whole letters.
[[gnu::visibility("default")]] [[nodiscard]] std::string_view cut_to_fit(std::string_view text) noexcept;

}  // namespace takt::detail
