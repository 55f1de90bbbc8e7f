// What a checkpoint keeps. Each floor begins with one.
#include <string>

#include "takt/json.hpp"
#include "tower/shared.hpp"

namespace tower {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Run, players, level, seconds, sparks, wings)

namespace {

struct Progress {
  Run run;
  double best_seconds = 0;
  std::string best_name;  // empty until there is a best time
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Progress, run, best_seconds, best_name)

bool is_time(double seconds) { return seconds >= 0 && seconds < 1e9; }

}  // namespace

std::vector<std::byte> Shared::progress() const {
  return takt::to_checkpoint(Progress{run, best_seconds.value_or(0), std::string{best_name}});
}

void Shared::resume(const takt::Checkpoint& checkpoint) {
  const auto saved = takt::from_checkpoint<Progress>(checkpoint);
  if (saved.run.players < 1 || saved.run.players > 2 || saved.run.level >= levels.size() ||
      saved.run.sparks < 0 || saved.run.sparks > 1'000'000 || !is_time(saved.run.seconds) ||
      !is_time(saved.best_seconds))
    throw takt::Error{"The tower has no such progress."};
  run = saved.run;
  best_name = saved.best_name;
  if (!best_name.empty()) best_seconds = saved.best_seconds;
}

// The checksum covers the best time, so the game keeps a copy of it, and checkpoints carry that.
void Shared::match_best_time(takt::Saves& saves) {
  if (best_seconds) saves.offer(best_time, *best_seconds, best_name);
  if (const takt::Score* best = saves.best(best_time); best && is_time(best->number)) {
    best_seconds = best->number;
    best_name = best->text;
  }
}

std::vector<std::pair<takt::Best, takt::Score>> find_bests(const takt::Checkpoint& checkpoint) {
  const auto saved = takt::from_checkpoint<Progress>(checkpoint);
  if (saved.best_name.empty() || !is_time(saved.best_seconds)) return {};
  return {{best_time, {saved.best_seconds, takt::string{saved.best_name}}}};
}

}  // namespace tower
