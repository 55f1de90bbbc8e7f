#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "takt/detail/arena/extent.hpp"

// The difference between two snapshots, as runs of bytes that go by their place in the arena. So a hole that
// opens or closes leaves all other bytes where they were. State outside the arena has places beyond it.

namespace takt::detail {

/// Where the bytes of a snapshot belong.
struct Shape {
  std::span<const ArenaExtent> extents;
  std::size_t size = 0;  // of all bytes, with those of state outside the arena
};

struct Image {
  Shape shape;
  const std::byte* bytes = nullptr;
};

using Patch = std::span<const std::byte>;

/// Makes patches in a buffer of its own, so each is valid until the next call.
class Patcher {
 public:
  /// All of `after` that `before` lacks or has otherwise. False if that takes more than `limit` bytes.
  bool compare(Image before, Image after, std::size_t limit);

  /// One patch that does what both do to a snapshot of this shape. False as above.
  bool join(Patch earlier, Patch later, Shape shape, std::size_t limit);

  [[nodiscard]] Patch patch() const noexcept { return {buffer_.data(), size_}; }

 private:
  std::vector<std::byte> buffer_;
  std::size_t size_ = 0;
};

/// These two write into the bytes of a snapshot, and leave out whatever has no place in its shape.
void copy_shared_places(Image from, Shape shape, std::byte* bytes) noexcept;
void apply_patch(Patch patch, Shape shape, std::byte* bytes) noexcept;

}  // namespace takt::detail
