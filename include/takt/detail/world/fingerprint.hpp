#pragma once

#include <cstdint>
#include <optional>
#include <source_location>
#include <span>
#include <string>
#include <vector>

#include "takt/watch.hpp"

// A fingerprint is made of parts, so that a difference between two can be named.

namespace takt {
class World;
}

namespace takt::detail {

/// Saves hold fingerprints. Raise this with any change to Takt that gives a game other ones, such as one more
/// signal or wait in Takt's own code. A test notices that.
inline constexpr std::uint32_t fingerprint_version = 1;

/// It is cheap to make, and may outlast what it describes.
struct Part {
  enum class Kind : std::uint8_t { task, signal, scope, call };

  std::uint64_t digest = 0;
  Kind kind = Kind::task;
  std::uint32_t number = 0;       // a task's index, or which drawing call of its scene
  std::uint64_t serial = 0;       // of a task
  const void* subject = nullptr;  // a signal or scope, which is only compared; or the label of a call's scene
  const char* label = nullptr;    // a signal's type, or a call's name
  std::source_location where{};   // a task's await
};
using Parts = std::vector<Part>;

/// `World::fingerprint`. If there are `parts`, it appends to them.
std::uint64_t fingerprint_of(const World& world, Parts* parts);

/// Folds the watches into `sum`. Unlike the checksum, this takes no longer in a large world.
std::uint64_t with_watches(const World& world, std::uint64_t sum);

/// What a simulation's scenes would draw. With no digest, their `draw` is no function of the world.
struct Picture {
  std::optional<std::uint64_t> digest{};
  Parts calls{};
};

/// Each part's digest, with a name for people to read.
std::vector<Reading> named(const World& world, std::span<const Part> parts);

/// Such as "the task 'drop', at level.cpp:12, differs", of the first part that has no equal on the other
/// side. It is empty if there is none. Names may be spelt otherwise on the two sides.
std::string name_difference(std::span<const Reading> ours, std::span<const Reading> theirs);

}  // namespace takt::detail
