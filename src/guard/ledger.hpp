#pragma once

#include <atomic>
#include <cstddef>

// What passes between the replaced operators and the guard.

namespace takt::detail::ledger {

/// Whether a guard lives. It is defined beside the operators, so that to link the guard is to link them.
extern constinit std::atomic<bool> in_use;

/// An alignment of 0 stands for the forms of `new` that take none.
void note(void* block, std::size_t size, std::size_t alignment);

/// True if the ledger has taken the block over, and will free it later.
bool retire(void* block) noexcept;

void free_block(void* block, std::size_t alignment) noexcept;

/// Locks the ledgers. What this thread allocates and frees meanwhile is their own, and is not entered.
class Access {
 public:
  Access() noexcept;
  Access(const Access&) = delete;
  Access& operator=(const Access&) = delete;
  ~Access();
};

}  // namespace takt::detail::ledger
