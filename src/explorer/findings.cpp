#include "explorer/findings.hpp"

#include <algorithm>
#include <map>
#include <ranges>

namespace takt::detail::explorer {
namespace {

constexpr std::size_t most_sights = 48;  // but for new stacks of scenes
constexpr std::size_t frames_between_sights = 120;
constexpr std::size_t most_ways_to_keep = 32;

}  // namespace

// Each spot stays alive to the end. So no thread frees what another has made, and each counts the same memory
// in every run.
bool Findings::take(const Searcher::Results& results) {
  for (const Searcher::Reached& found : results.reached) {
    others_.push_back(found.spot);
    const auto known =
        std::ranges::find(reached_, found.hit.kind, [](const auto& each) { return each.hit.kind; });
    if (known != reached_.end()) {
      if (found.spot.depth < known->spot.depth) *known = found;
    } else if (found.hit.kind.empty() || faults_ < fault_limit_) {
      reached_.push_back(found);
      if (found.hit.kind.empty() || ++faults_ == fault_limit_) complete_ = true;
    }
  }
  for (const Searcher::Sight& sight : results.sights) take(sight);
  news_.insert(news_.end(), results.news.begin(), results.news.end());
  return !complete_;
}

void Findings::take(const Searcher::Sight& sight) {
  others_.push_back(sight.spot);
  const auto is_alike = [&](const Searcher::Sight& known) {
    const std::size_t apart =
        std::max(known.spot.depth, sight.spot.depth) - std::min(known.spot.depth, sight.spot.depth);
    return known.scenes == sight.scenes &&
           (sight.function.empty() || known.function == sight.function || apart < frames_between_sights);
  };
  if (std::ranges::none_of(sights_, is_alike) &&
      sights_.size() < most_sights * (sight.function.empty() ? 2 : 1))
    sights_.push_back(sight);
}

std::vector<std::string> Findings::scenes() const {
  std::vector<std::string> all;
  for (const Searcher::Sight& sight : sights_)
    for (const std::string& scene : sight.scenes)
      if (std::ranges::count(all, scene) == 0) all.push_back(scene);
  return all;
}

std::vector<Spot> Findings::ways_to_keep() const {
  std::vector<Spot> ways;
  std::map<const Stretch*, std::size_t> passed;  // up to which depth
  const auto keep = [&](const Spot& end) {
    if (end.depth <= passed[end.stretch.get()]) return;
    ways.push_back(end);
    for (const Spot* spot = &end; spot->stretch; spot = &spot->stretch->from())
      passed[spot->stretch.get()] = std::max(passed[spot->stretch.get()], spot->depth);
  };
  for (const Spot& spot : news_ | std::views::reverse)
    if (ways.size() < most_ways_to_keep) keep(spot);
  for (const Searcher::Sight& sight : sights_ | std::views::reverse) keep(sight.spot);
  return ways;
}

}  // namespace takt::detail::explorer
