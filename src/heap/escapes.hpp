#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "heap/block.hpp"

namespace takt::detail {

/// Gives more memory from which the world's blocks may be owned. It is asked only if some block has no owner.
using MoreRoots = std::function<std::vector<std::byte>()>;

/// The oldest block of logic's that no pointer in the world owns, or null. Either something outside the world
/// has it, or it has leaked.
const HeapBlock* find_escape(Runtime& runtime, const MoreRoots& more_roots = {});

/// Says who took such a block, and what to do.
[[gnu::visibility("default")]] std::string describe_escape(const Runtime& runtime, const HeapBlock& block);

/// Calls `visit` with each word of the arena that is in use.
[[gnu::visibility("default")]] void for_each_live_word(Runtime& runtime,
                                                       const std::function<void(std::uintptr_t)>& visit);

/// Why the world's ordinary heap memory forbids a snapshot, or an empty text.
std::string find_stranger(Runtime& runtime);

}  // namespace takt::detail
