#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>

#include "takt/detail/replay/outcome.hpp"

namespace takt::detail {

class FrameStore;

/// The part of `Rollback` that does not depend on the type of the input.
class SavedFrames {
 public:
  SavedFrames(World& world, std::size_t limit, std::function<std::uint64_t()> checksum,
              std::function<void()> on_confirmed);
  SavedFrames(SavedFrames&& other) noexcept;
  SavedFrames& operator=(SavedFrames&& other) noexcept;
  ~SavedFrames();

  std::int64_t save();
  void load(std::int64_t frame);
  bool note(Outcome outcome);
  void confirm(std::int64_t frame);
  [[nodiscard]] std::uint64_t checksum(std::int64_t frame) const;
  [[nodiscard]] std::int64_t confirmed() const noexcept { return confirmed_; }

 private:
  struct Failed {
    std::int64_t frame;
    Outcome outcome;
  };

  [[nodiscard]] std::size_t find(const char* call, std::int64_t frame) const;
  void restore(const char* call, std::int64_t frame);
  void visit_up_to(std::int64_t frame);

  World* world_;
  std::size_t limit_;
  std::function<std::uint64_t()> checksum_;
  std::function<void()> on_confirmed_;
  std::int64_t confirmed_;
  std::unique_ptr<FrameStore> saved_;
  std::deque<Failed> failed_;
};

}  // namespace takt::detail
