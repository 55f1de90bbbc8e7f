#pragma once

#include <cstddef>

// The core's only calls to the operating system.

namespace takt::detail::pages {

/// A multiple of the page size on every platform.
inline constexpr std::size_t granule = std::size_t{64} * 1024;

/// A large world grows by this much at least, so that the system can give it large pages.
inline constexpr std::size_t huge = std::size_t{2} * 1024 * 1024;

/// Address space with no memory behind it, or null.
std::byte* reserve(std::size_t size) noexcept;
bool commit(std::byte* begin, std::size_t size) noexcept;
void release(std::byte* begin, std::size_t size) noexcept;

}  // namespace takt::detail::pages
