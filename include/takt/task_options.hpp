#pragma once

#include <source_location>
#include <string_view>

#include "takt/phase.hpp"

namespace takt {

struct TaskOptions {
  std::string_view name{};  ///< shown in faults, and copied. By default, the name of the function
  Phase phase = Phase::logic;
  std::source_location site = std::source_location::current();  ///< what a fault gives as the spawn site
};

}  // namespace takt
