#pragma once

#include <array>
#include <optional>
#include <utility>

#include "takt/detail/signals/member.hpp"
#include "takt/detail/signals/value_digest.hpp"

namespace takt {

/// Totals what many writers add, such as forces or damage. Like a `Pulse`, each amount counts for one lap, so
/// a reader sees it once. `T{}` must be zero, and `+=` must add.
template <class T>
class Sum final : public detail::Member {
 public:
  /// Belongs to the current scope. Outside `make` and tasks there is none, which is an `Error`.
  Sum() : Member(nullptr) {}
  /// Belongs to `scope`, which may be a `World`.
  explicit Sum(Scope& scope) : Member(&scope) {}

  /// Takes effect when this phase ends.
  void add(const T& amount) {
    mark_busy();
    if (!next_) next_.emplace();
    *next_ += amount;
  }

  [[nodiscard]] T get() const { return visible() ? total_ : T{}; }

 private:
  bool end_phase(unsigned phase) noexcept override {
    added_[phase] = std::exchange(next_, std::nullopt);
    total_ = T{};
    bool live = false;
    detail::for_each_phase_of_lap(phase, [&](unsigned each) {
      if (!added_[each]) return;
      total_ += *added_[each];
      live = true;
    });
    return live;
  }

  [[nodiscard]] Print print() const override {
    return {detail::digest_of_value(total_), detail::label_of<Sum>()};
  }

  T total_{};
  std::optional<T> next_;
  std::array<std::optional<T>, detail::lap_length> added_;  // in each phase of the last lap
};

}  // namespace takt
