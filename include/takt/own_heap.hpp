#pragma once

#include <cstddef>

// For an engine that replaces the global `operator new` and `operator delete`. Include this where it does.
// Then either call these hooks there, or turn off `WorldOptions::heap_rewinds`.

namespace takt {

/// Call first in each `operator new`. In logic it gives a block of the world's, or throws `std::bad_alloc`.
/// Null means that the block is yours to find.
[[nodiscard]] void* try_new(std::size_t size, std::size_t alignment = __STDCPP_DEFAULT_NEW_ALIGNMENT__);

/// Call with each block that you have found, so that Takt notices a container of the world's that your loop
/// has filled.
void note_new(const void* block, std::size_t size) noexcept;

/// Call first in each `operator delete`, on any thread. False means that the block is yours to free.
[[nodiscard]] bool try_delete(void* block) noexcept;

}  // namespace takt

#define TAKT_KEEPS_OPERATORS
#include "takt/detail/heap/operators.hpp"
