#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>

#include "takt/detail/scopes/box.hpp"
#include "takt/detail/signals/member.hpp"
#include "takt/digest.hpp"
#include "takt/error.hpp"
#include "takt/math.hpp"
#include "takt/pulse.hpp"

namespace takt {

/// What a watch shows at one moment. A pulse is a bool, and an enum is its number.
struct Reading {
  using Value = std::variant<bool, std::int64_t, std::uint64_t, double>;

  std::string name;
  Value value;
};

/// Who sees a watch.
enum class Watched : std::uint8_t {
  everywhere,  ///< the checksum and the tools
  by_tools,    ///< only the tools, so adding or removing it breaks no save or replay
};

namespace detail {

template <class T>
Reading::Value read(const T& source) {
  if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, Pulse>) {
    return static_cast<bool>(source);
  } else if constexpr (std::is_same_v<T, char>) {  // signed on some processors only
    return read(static_cast<unsigned char>(source));
  } else if constexpr (std::is_enum_v<T>) {
    return read(static_cast<std::underlying_type_t<T>>(source));
  } else if constexpr (std::signed_integral<T>) {
    return static_cast<std::int64_t>(source);
  } else if constexpr (std::unsigned_integral<T>) {
    return static_cast<std::uint64_t>(source);
  } else if constexpr (std::floating_point<T>) {
    return static_cast<double>(source);
  } else if constexpr (std::derived_from<T, Member> && requires { source.get(); }) {
    return read(source.get());
  } else if constexpr (std::derived_from<T, Member> && requires { source.size(); }) {
    return read(source.size());
  } else if constexpr (std::ranges::input_range<const T>) {
    static_assert(
        !requires { source.bucket_count(); },
        "A std::unordered container has another order in each library. Watch a takt::unordered_map, or a "
        "sorted one.");
    return Digest{}.add(source).value();
  } else {
    static_assert(never<T>,
                  "watch takes a bool, an integer, an enum, a real, a Vec2, a signal of these, a string, a "
                  "container, or a function that "
                  "returns one. Watch the fields of a struct one by one, or a takt::Digest of them.");
    return {};
  }
}

struct Reader {
  Reading::Value (*read)(const Object& source);
  bool is_pulse;
  Watched watched;
};

void add_watch(ScopeNode& scope, const void* owner, std::string_view name, const void* subject,
               Owned<> source, Reader reader);

/// What a watch made now ends with: the running coroutine, the object under construction, or the scope.
const void* watch_owner() noexcept;

/// A `Vec2`, a `Signal` or `Smooth` of one, or a function that gives one of these.
template <class T>
auto point_in(const T& source) {
  if constexpr (std::is_same_v<T, Vec2>) {
    return source;
  } else if constexpr (std::invocable<const T&>) {
    return point_in(source());
  } else if constexpr (requires { source.get(); }) {
    return point_in(source.get());
  }
}

template <class T>
void watch(ScopeNode& scope, const void* owner, std::string_view name, T&& value, Watched watched);

template <float Vec2::* axis, class T>
void watch_axis(ScopeNode& scope, const void* owner, const std::string& name, const T& value,
                Watched watched) {
  if constexpr (std::invocable<const T&>) {
    watch(scope, owner, name, [value] { return point_in(value).*axis; }, watched);
  } else {
    add_watch(scope, owner, name, &value, Box<const T*>::make(scope, &value),
              {[](const Object& box) {
                 return read(point_in(*static_cast<const Box<const T*>&>(box).value).*axis);
               },
               false, watched});
  }
}

template <class T>
void watch(ScopeNode& scope, const void* owner, std::string_view name, T&& value, Watched watched) {
  using Plain = std::decay_t<T>;
  static_assert(std::invocable<const Plain&> || std::is_lvalue_reference_v<T>,
                "watch keeps a reference, and this value is a temporary. Pass a variable, or a lambda that "
                "computes the value.");
  if (name.empty()) fail("A watch needs a name, such as \"player.x\".");
  if constexpr (std::is_same_v<decltype(point_in(std::declval<const Plain&>())), Vec2>) {
    watch_axis<&Vec2::x, Plain>(scope, owner, std::string{name} + ".x", value, watched);
    watch_axis<&Vec2::y, Plain>(scope, owner, std::string{name} + ".y", value, watched);
  } else if constexpr (std::invocable<const Plain&>) {
    add_watch(scope, owner, name, nullptr, Box<Plain>::make(scope, std::forward<T>(value)),
              {[](const Object& box) { return read(static_cast<const Box<Plain>&>(box).value()); },
               std::is_same_v<std::decay_t<std::invoke_result_t<const Plain&>>, Pulse>, watched});
  } else {
    const Plain* subject = std::addressof(value);
    add_watch(scope, owner, name, subject, Box<const Plain*>::make(scope, subject),
              {[](const Object& box) { return read(*static_cast<const Box<const Plain*>&>(box).value); },
               std::is_same_v<Plain, Pulse>, watched});
  }
}

}  // namespace detail

/// Adds a variable, a signal or a function's result to `World::checksum()` and `World::readings()`.
/// A `Vec2` gives two watches, `name.x` and `name.y`, and a string or a container gives its `Digest`.
///
/// The watch ends with the coroutine or the object that made it, or earlier if Takt frees the variable.
/// A variable outside the arena, and whatever a function reads, must last as long as the watch.
template <class T>
void watch(std::string_view name, T&& value, Watched watched = Watched::everywhere) {
  detail::ScopeNode& scope = detail::current_node("takt::watch()");
  detail::watch(scope, detail::watch_owner(), name, std::forward<T>(value), watched);
}

/// As `watch`, but the watch ends with this object, or at `end()`. Make it a member or a local, next to what
/// it reads. Like a signal, it belongs to the current scope, and must be stored in the world to rewind.
class [[nodiscard("the watch ends when this is destroyed")]] Watch final : detail::Member {
 public:
  template <class T>
  Watch(std::string_view name, T&& value, Watched watched = Watched::everywhere)
      : Member(nullptr, Kind::watch) {
    detail::watch(node(), this, name, std::forward<T>(value), watched);
  }

  void end() noexcept { move_to(nullptr); }

 private:
  bool end_phase(unsigned /*phase*/) noexcept override { return false; }
};

}  // namespace takt
