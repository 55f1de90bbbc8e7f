// <takt/detail/heap/operators.hpp> says which programs get these.

#define TAKT_LINKAGE
#include "heap/operators.cpp"  // NOLINT(bugprone-suspicious-include)

namespace takt::detail {
[[gnu::weak]] extern const char chosen_operators = 0;
}
