#pragma once

#include <deque>

#include "takt/containers.hpp"

namespace takt {

/// The standard deque, in memory that rewinds.
template <class T>
using deque = std::deque<T, Allocator<T>>;

}  // namespace takt
