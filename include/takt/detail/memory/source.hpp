#pragma once

#include <cstddef>
#include <cstdint>

// The half of `takt::Allocator` that does not depend on the type. src/memory/loans.hpp explains the design.

namespace takt::detail {

struct Runtime;

/// Where a container's memory comes from. Containers in an arena share their world's own source, which
/// covers that arena. Any other container has a `Loan`, which covers nothing.
struct Source {
  [[nodiscard]] bool covers(std::uintptr_t place) const noexcept { return place - begin < size; }
  [[nodiscard]] bool is_loan() const noexcept { return size == 0; }

  std::uintptr_t begin = 0;
  std::size_t size = 0;
  Runtime* world = nullptr;  // null for the heap
};

/// Refers to a source, and notices when its container enters or leaves an arena. Within one, it is copied as
/// a plain pointer.
class SourceRef {
 public:
  /// The current world's or, with none, the heap.
  SourceRef();
  explicit SourceRef(Runtime& world);

  SourceRef(const SourceRef& other) noexcept
      : source_(other.source_->covers(place()) ? other.source_ : other.copy_to(place())) {}
  SourceRef(SourceRef&& other) noexcept
      : source_(other.source_->covers(place()) ? other.source_ : other.move_to(place())) {}
  SourceRef& operator=(const SourceRef& other) noexcept;
  SourceRef& operator=(SourceRef&& other) noexcept;
  ~SourceRef() {
    if (source_->is_loan()) let_go();
  }

  /// `plain` says that the items need no destructor.
  [[nodiscard]] void* allocate(std::size_t count, std::size_t size, std::size_t alignment, bool plain) const;
  void deallocate(void* items, std::size_t bytes, std::size_t alignment) const noexcept;

  /// Call before constructing an item that needs a destructor.
  void note_nested() const noexcept {
    if (source_->is_loan()) note_nested_in_loan();
  }

  /// Containers ask this before one takes over the other's memory.
  bool operator==(const SourceRef& other) const noexcept {
    return source_ == other.source_ || shares_world(other);
  }

 private:
  [[nodiscard]] std::uintptr_t place() const noexcept { return reinterpret_cast<std::uintptr_t>(this); }
  [[nodiscard]] Source* copy_to(std::uintptr_t place) const noexcept;
  [[nodiscard]] Source* move_to(std::uintptr_t place) noexcept;
  [[nodiscard]] bool shares_world(const SourceRef& other) const noexcept;
  void note_nested_in_loan() const noexcept;
  void replace(Source* next) noexcept;
  void let_go() const noexcept;

  Source* source_;
};

}  // namespace takt::detail
