#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <vector>

#include "takt/detail/outcome.hpp"
#include "takt/snapshot.hpp"

namespace takt::detail {

/// The part of `Rollback` that does not depend on the type of the input.
class SavedFrames {
 public:
  SavedFrames(World& world, std::size_t limit, std::function<std::uint64_t()> checksum,
              std::function<void()> on_confirmed);

  std::int64_t save();
  void load(std::int64_t frame);
  void note(Outcome outcome);
  void confirm(std::int64_t frame);
  [[nodiscard]] std::uint64_t checksum(std::int64_t frame) const;
  [[nodiscard]] std::int64_t confirmed() const noexcept { return confirmed_; }

 private:
  struct Saved {
    std::int64_t frame = 0;
    std::uint64_t checksum = 0;
    Snapshot snapshot;
  };
  struct Failed {
    std::int64_t frame;
    Outcome outcome;
  };

  [[nodiscard]] const Saved& find(const char* call, std::int64_t frame) const;
  void visit_up_to(std::int64_t frame);

  World* world_;
  std::size_t limit_;
  std::function<std::uint64_t()> checksum_;
  std::function<void()> on_confirmed_;
  std::int64_t confirmed_;
  std::vector<Saved> saved_;  // the first `count_` by frame; the rest are kept for their memory
  std::size_t count_ = 0;
  std::deque<Failed> failed_;
};

}  // namespace takt::detail
