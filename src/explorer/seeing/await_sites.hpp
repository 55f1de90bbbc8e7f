#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <source_location>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "takt/explorer/explore.hpp"
#include "takt/observer.hpp"

namespace takt::detail {
struct Line;
}

namespace takt::detail::explorer {

/// Numbers the `co_await`s of one world in the order met, and knows which have been passed.
class AwaitSites final : Observer {
 public:
  struct Site {
    std::source_location where;
    bool passed = false;
    bool awaited = false;  // for something that could come
  };
  struct Occupied {
    std::size_t site;
    std::size_t coroutines;
  };

  explicit AwaitSites(World& world) : Observer(world), runtime_(runtime_of(world)) {}

  /// Where coroutines wait now. It holds until the next call.
  std::span<const Occupied> occupied();
  [[nodiscard]] std::span<const Site> all() const noexcept { return sites_; }

  /// Empty for a function of Takt's own.
  [[nodiscard]] std::string own_function_at(std::size_t site) const;

  /// For another thread, while this world's is stuck: the task whose turn it is, or nothing.
  [[nodiscard]] std::string running_task() const;

 private:
  struct Numbered {
    std::uint64_t key = 0;
    std::size_t site = 0;
  };

  void begin_turn(TaskView task) override;
  void end_turn() override { in_turn_.store(false, std::memory_order_relaxed); }
  void resume_from(const std::source_location& where) override;

  std::size_t number_of(const std::source_location& where);
  void visit(const Line& line);

  Runtime& runtime_;
  std::vector<Site> sites_;
  std::unordered_map<std::uint64_t, std::size_t> numbers_;
  std::array<Numbered, 512> recent_{};  // spares most turns the look into `numbers_`
  std::vector<std::size_t> counts_;     // by site, and zero between calls
  std::vector<Occupied> occupied_;
  std::vector<const Line*> lines_;  // still to visit
  std::optional<TaskView> task_;
  std::source_location resumed_;
  std::atomic<bool> in_turn_ = false;
};

/// Those of the game's own code that no world has passed.
std::vector<UnpassedAwait> unpassed_among(std::span<const AwaitSites::Site> sites);

}  // namespace takt::detail::explorer
