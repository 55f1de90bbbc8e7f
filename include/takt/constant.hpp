#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "takt/digest.hpp"

// Data that never changes, such as a level, a navigation mesh or a table of items. It lies outside the world,
// so no snapshot copies it, and several worlds and threads may share it.

namespace takt {

/// What tells one piece of constant data from another, also between processes.
struct ConstantId {
  std::string name;
  std::uint64_t digest = 0;  ///< of what it is loaded from

  bool operator==(const ConstantId&) const = default;
};

namespace detail {

struct LoadedConstant;
struct ConstantLoader;

/// Keeps the data alive: by itself or, where it lies in an arena, through that world and its snapshots.
class ConstantRef {
 public:
  ConstantRef() = default;
  explicit ConstantRef(const LoadedConstant* loaded) { point_to(loaded); }
  ConstantRef(const ConstantRef& other) : ConstantRef(other.loaded_) {}
  ConstantRef& operator=(const ConstantRef& other) {
    if (this != &other) point_to(other.loaded_);
    return *this;
  }
  ~ConstantRef() { drop(); }

  [[nodiscard]] const void* data() const noexcept { return data_; }

 private:
  void point_to(const LoadedConstant* loaded);
  void drop() noexcept;

  const LoadedConstant* loaded_ = nullptr;
  const void* data_ = nullptr;
  std::shared_ptr<const LoadedConstant> owner_;  // empty in an arena
};

/// The half of a `ConstantSource` that does not depend on the type.
class ConstantSourceBase {
 public:
  ConstantSourceBase(const ConstantSourceBase&) = delete;
  ConstantSourceBase& operator=(const ConstantSourceBase&) = delete;

  [[nodiscard]] const ConstantId& id() const noexcept;

 protected:
  ConstantSourceBase(std::string_view name, const Digest& digest,
                     std::function<std::shared_ptr<const void>()> load);
  ~ConstantSourceBase();

  [[nodiscard]] ConstantRef load() const;

 private:
  std::unique_ptr<ConstantLoader> loader_;
};

}  // namespace detail

/// A read-only pointer to constant data. It may lie anywhere, in a world too, and copies share the data.
/// That is freed when no `Constant` points to it, now or in any snapshot.
template <class T>
class Constant {
 public:
  /// Points to nothing.
  Constant() = default;

  const T& operator*() const noexcept { return *operator->(); }
  const T* operator->() const noexcept { return static_cast<const T*>(ref_.data()); }
  explicit operator bool() const noexcept { return ref_.data() != nullptr; }

 private:
  template <class>
  friend class ConstantSource;
  explicit Constant(const detail::ConstantRef& ref) : ref_(ref) {}

  detail::ConstantRef ref_;
};

/// Names constant data, and says how to load it. Keep it outside any world; inside one is an `Error`.
///
/// A world must know of it before frame 1, so that peers can compare their data before they play. So either
/// load it into the world by then, or call `World::declare`. Any later use of another is an `Error`.
template <class T>
class ConstantSource : public detail::ConstantSourceBase {
 public:
  /// `digest` is of what the data is made from, such as a file's text. `load` takes nothing and gives a `T`.
  /// It runs outside any world, and must give the same each time.
  template <std::invocable Load>
  ConstantSource(std::string_view name, const Digest& digest, Load load)
      : ConstantSourceBase(name, digest,
                           [load = std::move(load)] { return std::shared_ptr<const T>{new T(load())}; }) {}

  /// The data, which is loaded only if no `Constant` has it yet. Any thread may call this.
  [[nodiscard]] Constant<T> load() const { return Constant<T>{ConstantSourceBase::load()}; }
};

}  // namespace takt
