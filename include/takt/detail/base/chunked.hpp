#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

namespace takt::detail {

/// An array that grows by chunks: items never move, and growing neither copies them nor leaves an old
/// buffer behind in the arena. It does not shrink.
template <class T, template <class> class Alloc, std::size_t chunk_size = 64>
class Chunked {
 public:
  explicit Chunked(Alloc<T> allocator) noexcept : chunks_(Alloc<Chunk*>(allocator)) {}
  Chunked(const Chunked&) = delete;
  Chunked& operator=(const Chunked&) = delete;
  ~Chunked() { clear(); }

  [[nodiscard]] std::size_t capacity() const noexcept { return chunks_.size() * chunk_size; }
  T& operator[](std::size_t index) const noexcept {
    return (*chunks_[index / chunk_size])[index % chunk_size];
  }

  /// Adds default items: a chunk, and in a large array a sixty-fourth more. What is allocated between two
  /// growths then lies in long runs, which the processor reads ahead.
  void grow() {
    const std::size_t wanted = chunks_.size() + 1 + (chunks_.size() / 64);
    if (wanted > chunks_.capacity()) chunks_.reserve(2 * wanted);
    while (chunks_.size() < wanted) chunks_.push_back(std::construct_at(allocator().allocate(1)));
  }

  // NOLINTNEXTLINE(bugprone-exception-escape): equal allocators, so the assignment takes no memory
  void clear() noexcept {
    for (Chunk* chunk : chunks_) {
      std::destroy_at(chunk);
      allocator().deallocate(chunk, 1);
    }
    chunks_ = decltype(chunks_){chunks_.get_allocator()};
  }

 private:
  using Chunk = std::array<T, chunk_size>;
  [[nodiscard]] Alloc<Chunk> allocator() const noexcept { return Alloc<Chunk>(chunks_.get_allocator()); }

  std::vector<Chunk*, Alloc<Chunk*>> chunks_;
};

}  // namespace takt::detail
