#pragma once

#include <memory>

namespace takt::detail {

/// While the result lives, a `History` refuses a seek that would bring back pointers to heap memory which has
/// changed since. It is part of takt::guard, and sees nothing that is allocated while a `HeapGuard` lives.
[[nodiscard]] std::shared_ptr<void> watch_heap();

}  // namespace takt::detail
