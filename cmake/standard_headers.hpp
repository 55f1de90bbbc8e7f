// What TAKT_PRECOMPILE precompiles: the costly standard headers that most sources reach.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <coroutine>
#include <deque>
#include <filesystem>
#include <fstream>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <ranges>
#include <set>
#include <source_location>
#include <span>
#include <sstream>
#include <stdexcept>
#include <string>
#include <tuple>
#include <unordered_map>
#include <variant>
#include <vector>
