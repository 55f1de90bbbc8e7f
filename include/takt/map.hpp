#pragma once

#include <functional>
#include <map>
#include <set>
#include <utility>

#include "takt/containers.hpp"

// The standard ordered containers, in memory that rewinds.

namespace takt {

template <class Key, class T, class Compare = std::less<Key>>
using map = std::map<Key, T, Compare, Allocator<std::pair<const Key, T>>>;

template <class Key, class Compare = std::less<Key>>
using set = std::set<Key, Compare, Allocator<Key>>;

}  // namespace takt
