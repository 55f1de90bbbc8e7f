#pragma once

#include <cstdint>
#include <memory>
#include <source_location>
#include <string_view>
#include <utility>

#include "takt/detail/toolkit/variable.hpp"
#include "takt/rules.hpp"

namespace takt::detail {

struct Toggles;

/// A place in the row of the running toggles of one variable.
class ToggleLink {
 public:
  /// The variable's address and type: a struct and its first member have the same address.
  using Key = std::pair<std::uintptr_t, std::string_view>;

  ToggleLink(const ToggleLink&) = delete;
  ToggleLink& operator=(const ToggleLink&) = delete;

 protected:
  explicit ToggleLink(Key key);
  ~ToggleLink();

  static const ToggleLink* newest(const Key& key) noexcept;

  [[nodiscard]] const ToggleLink* older() const noexcept { return older_; }
  [[nodiscard]] bool is_newest() const noexcept { return newer_ == nullptr; }

 private:
  Key key_;
  Toggles* toggles_ = nullptr;
  ToggleLink* older_ = nullptr;
  ToggleLink* newer_ = nullptr;
};

/// One running `toggle`. Only the newest of a variable writes it.
template <class V>
class Toggling : ToggleLink {
 public:
  Toggling(V& variable, ValueIn<V> other)
      : ToggleLink(key_of(variable)),
        variable_(variable),
        old_(old_value(variable, older())),
        other_(std::move(other)) {}

  ~Toggling() {
    if (is_newest())
      detail::assign(variable_, older() ? static_cast<const Toggling*>(older())->shown() : old_);
  }

  void flip() {
    away_ = !away_;
    if (is_newest()) detail::assign(variable_, shown());
  }

  /// What a toggle that starts now would put back.
  static const ValueIn<V>& old_value(V& variable) { return old_value(variable, newest(key_of(variable))); }

 private:
  static const ValueIn<V>& old_value(V& variable, const ToggleLink* running) {
    if (running) return static_cast<const Toggling*>(running)->old_;
    return rules_before(Rules::version_2) ? detail::value_of(variable) : detail::latest_of(variable);
  }

  static Key key_of(V& variable) noexcept {
    return {reinterpret_cast<std::uintptr_t>(std::addressof(variable)),
            std::source_location::current().function_name()};
  }

  [[nodiscard]] const ValueIn<V>& shown() const noexcept { return away_ ? other_ : old_; }

  V& variable_;
  ValueIn<V> old_;
  ValueIn<V> other_;
  bool away_ = false;
};

}  // namespace takt::detail
