#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>

#include "takt/detail/memory/deep_copy.hpp"
#include "takt/detail/tasks/context.hpp"

// A value that is moved into a world from outside brings ordinary heap memory along, which would not rewind.
// So it is copied as logic. If it cannot be, the pointers that it gives up are noted, and the world refuses
// snapshots while it has them.

namespace takt::detail {

/// Whether the world's heap rewinds, and the caller is not its logic.
bool comes_from_outside(const ScopeNode& scope) noexcept;

/// `before` are the bytes that `moved` had. `owner` says that its type is known to own what it points to.
void note_moved_in(ScopeNode& scope, const char* label, std::span<const std::byte> before, const void* moved,
                   bool owner) noexcept;

/// The caller gets this object of the world's. If that is outside code, it might fill the object's
/// containers.
void note_exposed(ScopeNode& scope, const char* label, std::span<const std::byte> object);

template <class T>
std::span<const std::byte> memory_of(const T& object) noexcept {
  return {reinterpret_cast<const std::byte*>(std::addressof(object)), sizeof(T)};
}

template <class T>
T& expose(ScopeNode& scope, T& object) {
  if constexpr (!std::is_trivially_destructible_v<T>)
    note_exposed(scope, label_of<T>(), detail::memory_of(object));
  return object;
}

/// Goes through what outside code can reach. Only objects with a destructor can own memory.
class ExposedSearch {
 public:
  virtual void look_at(const char* label, std::span<const std::byte> object) = 0;

 protected:
  ~ExposedSearch() = default;
};

template <class Arg>
concept MayBringMemory =
    std::is_class_v<Arg> && !std::is_const_v<Arg> && !std::is_trivially_destructible_v<Arg>;

template <class T>
inline constexpr bool is_owner = requires { typename T::allocator_type; };
template <class T>
inline constexpr bool is_owner<std::unique_ptr<T>> = true;
template <class T>
inline constexpr bool is_owner<std::shared_ptr<T>> = true;

template <class T, bool copies = copies_deeply<T>()>
class Incoming {
 public:
  T& take(ScopeNode& scope, T& value) {
    {
      const Context logic{scope, label_of<T>()};
      copy_.emplace(std::as_const(value));
    }
    [[maybe_unused]] const T emptied = std::move(value);  // as the caller expects
    return *copy_;
  }

 private:
  std::optional<T> copy_;
};

template <class T>
class Incoming<T, false> {
 public:
  Incoming() noexcept {}  // NOLINT(modernize-use-equals-default): that would clear the bytes
  Incoming(const Incoming&) = delete;
  Incoming& operator=(const Incoming&) = delete;
  ~Incoming() {
    if (value_) note_moved_in(*scope_, label_of<T>(), before_, value_, is_owner<T>);
  }

  T& take(ScopeNode& scope, T& value) noexcept {
    scope_ = &scope;
    value_ = std::addressof(value);
    std::memcpy(before_.data(), value_, before_.size());
    return value;
  }

 private:
  ScopeNode* scope_ = nullptr;
  const void* value_ = nullptr;
  std::array<std::byte, (sizeof(T) < 4096 ? sizeof(T) : 4096)> before_;
};

/// As `std::forward`, for an argument that the scope's world will keep. Use the result within the same full
/// expression, and before the world is entered.
template <class Arg>
  requires(!MayBringMemory<Arg>)
[[gnu::always_inline]] inline Arg&& take_in(ScopeNode& /*scope*/,
                                            std::remove_reference_t<Arg>& value) noexcept {
  return static_cast<Arg&&>(value);
}
template <MayBringMemory Arg>
Arg&& take_in(ScopeNode& scope, std::remove_reference_t<Arg>& value, Incoming<Arg>&& incoming = {}) {
  return std::move(comes_from_outside(scope) ? incoming.take(scope, value) : value);
}

}  // namespace takt::detail
