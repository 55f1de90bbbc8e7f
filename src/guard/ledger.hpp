#pragma once

#include <cstddef>
#include <string>

// The blocks that logic has got from the ordinary `malloc`, and not freed.

namespace takt::detail {

struct Runtime;

namespace ledger {

void open();
void close() noexcept;

/// Any thread may call these two, at any time.
void note_malloc(const void* block, std::size_t size) noexcept;
void note_free(const void* block) noexcept;

/// Describes a block that the world points to, or gives an empty text. It forgets the world's other blocks.
std::string find_kept(Runtime& runtime);

/// Has the program's `malloc` and `free` make the two calls.
void listen_to_malloc() noexcept;

}  // namespace ledger
}  // namespace takt::detail
