#include "explorer/exchange.hpp"

#include <algorithm>
#include <utility>

namespace takt::detail::explorer {

Exchange::Exchange(std::size_t workers, std::mutex& mutex, std::function<bool(const Searcher::Results&)> take)
    : lag_(workers == 1 ? 0 : 12), mutex_(mutex), take_(std::move(take)), workers_(workers) {}

void Exchange::put(std::size_t worker, Searcher::Results results) {
  const std::size_t round = workers_[worker].round++;
  while (first_round_ + rounds_.size() <= round) rounds_.emplace_back(workers_.size());
  rounds_[round - first_round_][worker] = std::move(results);

  const auto is_done_with_next = [&](const Worker& each) { return each.has_left || each.round > taken_; };
  for (; taken_ < first_round_ + rounds_.size() && std::ranges::all_of(workers_, is_done_with_next);
       ++taken_) {
    for (const Searcher::Results& each : rounds_[taken_ - first_round_])
      if (!take_(each) && !last_round_) last_round_ = taken_;
  }
  for (; first_round_ + lag_ + 2 < taken_; ++first_round_) rounds_.pop_front();
  moved_on_.notify_all();
}

std::optional<std::vector<Spot>> Exchange::hand_in(std::size_t worker, Searcher::Results results) {
  std::unique_lock lock{mutex_};
  const std::size_t round = workers_[worker].round;
  put(worker, std::move(results));
  std::vector<Spot> news;
  if (round < lag_) return news;

  const std::size_t heard = round - lag_;
  moved_on_.wait(lock, [&] { return taken_ > heard; });
  if (last_round_ && *last_round_ <= heard) return std::nullopt;
  for (std::size_t other = 0; other < workers_.size(); ++other) {
    const std::vector<Spot>& theirs = rounds_[heard - first_round_][other].news;
    if (other != worker) news.insert(news.end(), theirs.begin(), theirs.end());
  }
  return news;
}

void Exchange::leave(std::size_t worker, Searcher::Results results) {
  const std::scoped_lock lock{mutex_};
  workers_[worker].has_left = true;
  put(worker, std::move(results));
}

}  // namespace takt::detail::explorer
