#pragma once

#include <concepts>
#include <source_location>
#include <string_view>
#include <type_traits>
#include <utility>

#include "takt/detail/scopes/box.hpp"
#include "takt/scope.hpp"
#include "takt/watch.hpp"

namespace takt {
namespace detail {

struct Condition {
  virtual bool holds() const = 0;

  std::source_location declared_at;
  bool broken = false;  // at the end of the frame before

 protected:
  explicit Condition(std::source_location site) noexcept : declared_at(site) {}
  ~Condition() = default;
};

template <class Predicate>
struct ConditionOf final : Condition {
  ConditionOf(Predicate test, std::source_location site) : Condition(site), predicate(std::move(test)) {}
  bool holds() const override { return static_cast<bool>(predicate()); }

  Predicate predicate;
};

void add_condition(ScopeNode& scope, const void* owner, std::string_view name, Condition& condition,
                   Owned<> box);

template <class Predicate>
void always(ScopeNode& scope, const void* owner, std::string_view name, Predicate predicate,
            std::source_location site) {
  if constexpr (!std::predicate<const Predicate&>) {
    static_assert(never<Predicate>,
                  "always tests its condition again after every frame, so it takes a function that only "
                  "reads and gives a bool: always(\"name\", [&] { return health >= 0; }).");
  } else {
    auto box = Box<ConditionOf<Predicate>>::make(scope, std::move(predicate), site);
    Condition& condition = box->value;
    add_condition(scope, owner, name, condition, std::move(box));
  }
}

}  // namespace detail

/// Declares a condition that must be true at the end of every frame:
///
///     takt::always("the hero is inside the map", [&] { return map.contains(hero.position); });
///
/// The frame that makes it false reports a `Fault`, with the name and this line. No task is ended, and the
/// condition is not reported again until it has been true in between. It does not affect `World::checksum()`.
///
/// Like a `watch`, the condition ends with the coroutine or the object that declared it. `predicate` must not
/// change anything, and what it reads must live as long as the condition.
template <class Predicate>
void always(std::string_view name, Predicate predicate,
            std::source_location site = std::source_location::current()) {
  detail::ScopeNode& scope = detail::current_node("takt::always()");
  detail::always(scope, detail::watch_owner(), name, std::move(predicate), site);
}

/// The same for a condition that ends with `scope`, which may be a `World`.
template <class Predicate>
void always(Scope& scope, std::string_view name, Predicate predicate,
            std::source_location site = std::source_location::current()) {
  detail::always(detail::node_of(scope), &scope, name, std::move(predicate), site);
}

}  // namespace takt
