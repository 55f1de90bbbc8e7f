#pragma once

#include "takt/rules.hpp"

namespace takt::detail {

/// Gives a world's rules to code of the game that runs with no current scope, such as a watch's function.
class RulesOutside {
 public:
  explicit RulesOutside(Rules rules) noexcept;
  RulesOutside(const RulesOutside&) = delete;
  RulesOutside& operator=(const RulesOutside&) = delete;
  ~RulesOutside();

 private:
  Rules outer_;
};

}  // namespace takt::detail
