#pragma once

namespace takt {

/// What logic allocates rewinds with its world. While one of these lives, allocations belong to the rest of
/// the program instead: use it where logic fills a log or a cache that lies outside the world.
///
/// Change nothing of the world's meanwhile, as the memory that it got would not rewind. To keep one across a
/// `co_await` is a fault. Outside logic it does nothing.
class Outside {
 public:
  Outside() noexcept;
  Outside(const Outside&) = delete;
  Outside& operator=(const Outside&) = delete;
  ~Outside();
};

}  // namespace takt
