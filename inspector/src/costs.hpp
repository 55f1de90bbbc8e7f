#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "takt/observer.hpp"

namespace takt::inspector {

/// Times the turns of all tasks, and ranks their names anew after every few frames.
class Costs final : Observer {
 public:
  explicit Costs(World& world) : Observer(world) {}
  void draw() const;

 private:
  using Clock = std::chrono::steady_clock;
  struct Cost {
    std::chrono::duration<double, std::micro> time{};
    double turns = 0;
  };
  using Totals = std::map<std::string, Cost, std::less<>>;

  void begin_turn(TaskView task) override;
  void end_turn() override;
  void end_frame() override;

  Totals totals_;
  Totals::value_type* running_ = nullptr;
  Clock::time_point start_;
  int frames_ = 0;
  std::vector<std::pair<std::string, Cost>> ranking_;  // for one frame
};

}  // namespace takt::inspector
