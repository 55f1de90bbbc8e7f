#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "takt/error.hpp"
#include "takt/stage.hpp"

namespace takt::detail {

class Frozen;

/// The heap memory of one run. The world keeps it for the next, of whichever stage.
struct Workspace {
  struct Update {
    std::span<const std::byte> bytes;
    const System* system;
  };

  std::vector<std::unique_ptr<Job>> jobs;
  std::vector<Update> updates;
};

/// Those that no run is using. An action that runs another stage needs a second one.
struct SpareWorkspaces {
  static constexpr std::string_view key = "stage";
  std::vector<Workspace> all;
};

/// One run of one stage.
class StageRun {
 public:
  explicit StageRun(StageCore& stage);
  StageRun(const StageRun&) = delete;
  StageRun& operator=(const StageRun&) = delete;
  ~StageRun();

  /// Gives the systems that failed, in the order of their actions.
  [[nodiscard]] std::vector<Failure> run();

 private:
  void plan();
  void check_updates_apart();
  void work(const Frozen& frozen);
  void write_back();
  void apply();
  void check_leftovers(int of_actions);
  void note_failure(const Job& job, const char* prefix);

  [[nodiscard]] std::span<const std::unique_ptr<Job>> jobs() const noexcept {
    return {workspace_.jobs.data(), job_count_};
  }

  StageCore& stage_;
  ScopeNode& scope_;
  Runtime& runtime_;
  SpareWorkspaces& spares_;
  Workspace workspace_;
  std::size_t job_count_ = 0;
  std::vector<Failure> failures_;
};

}  // namespace takt::detail
