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

/// Identifies a piece of constant data, in a way that different processes can compare.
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

/// A read-only pointer to constant data. It may be stored inside or outside a world, and copies share the
/// data. The data is freed when no `Constant` points to it any more, not even one in a snapshot.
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
/// A world must know all its sources before frame 1, so that the players of a network game can compare their
/// data first. So either load the data into the world by then, or call `World::declare`. Using a source that
/// the world does not know after that is an `Error`.
template <class T>
class ConstantSource : public detail::ConstantSourceBase {
 public:
  /// `digest` covers what the data is made from, such as a file's text. `load()` returns the `T`. It runs
  /// outside any world, and must return the same data each time.
  template <std::invocable Load>
  ConstantSource(std::string_view name, const Digest& digest, Load load)
      : ConstantSourceBase(name, digest,
                           [load = std::move(load)] { return std::shared_ptr<const T>{new T(load())}; }) {}

  /// Returns the data. It calls the loader only if no `Constant` holds the data now. Any thread may call
  /// this.
  [[nodiscard]] Constant<T> load() const { return Constant<T>{ConstantSourceBase::load()}; }
};

}  // namespace takt
