#include "explorer/seeing/await_sites.hpp"

#include <map>
#include <string_view>
#include <tuple>
#include <utility>

#include "takt/detail/base/mix.hpp"
#include "takt/detail/tasks/promise.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail::explorer {

// The views of <takt/inspect.hpp> would allocate for each task, and take longer than the frame.
std::span<const AwaitSites::Occupied> AwaitSites::occupied() {
  occupied_.clear();
  for (const RunQueue& queue : runtime_.state->scheduler.queues()) {
    for (std::size_t place = 0; place < queue.size(); ++place)
      if (const Queued* task = queue.task_at(place)) lines_.push_back(task);
  }
  while (!lines_.empty()) {
    const Line& line = *lines_.back();
    lines_.pop_back();
    visit(line);
  }
  for (Occupied& each : occupied_) each.coroutines = std::exchange(counts_[each.site], 0);
  return occupied_;
}

void AwaitSites::visit(const Line& line) {
  for (const Promise* promise = line.top; promise; promise = promise->caller) {
    const std::size_t site = number_of(promise->where);
    if (counts_[site]++ == 0) occupied_.push_back({site, 0});
    if (sites_[site].awaited) continue;
    sites_[site].awaited =
        promise != line.top ||
        (line.wait && line.wait->describe(runtime_.root->clock, 0).kind != Awaited::Kind::never);
  }
  if (!line.wait || !line.wait->is_fork) return;
  for (const Line& branch : static_cast<const Fork*>(line.wait)->branches) lines_.push_back(&branch);
}

std::size_t AwaitSites::number_of(const std::source_location& where) {
  const std::uint64_t key =
      mixed(reinterpret_cast<std::uintptr_t>(where.function_name()),
            (std::uint64_t{where.line()} << 44U) + (std::uint64_t{where.column()} << 32U));
  Numbered& recent = recent_[key % recent_.size()];
  if (recent.key == key) return recent.site;
  const auto [entry, is_new] = numbers_.try_emplace(key, sites_.size());
  if (is_new) {
    sites_.push_back({where});
    counts_.push_back(0);
  }
  recent = {key, entry->second};
  return recent.site;
}

void AwaitSites::begin_turn(TaskView task) {
  task_ = task;
  resumed_ = {};
  in_turn_.store(true, std::memory_order_release);
}

void AwaitSites::resume_from(const std::source_location& where) {
  resumed_ = where;
  sites_[number_of(where)].passed = true;
}

std::string AwaitSites::own_function_at(std::size_t site) const {
  std::string function{FunctionNames{}.of(sites_[site].where)};
  return function.starts_with("takt::") ? std::string{} : function;
}

std::string AwaitSites::running_task() const {
  if (!in_turn_.load(std::memory_order_acquire)) return {};
  const auto place = [](const std::source_location& where) {
    return std::string{where.file_name()} + ":" + std::to_string(where.line());
  };
  return "task '" + std::string{task_->name()} + "'" +
         (resumed_.line() != 0 ? ", which last went on from " + place(resumed_)
                               : ", spawned at " + place(task_->spawned_at()));
}

std::vector<UnpassedAwait> unpassed_among(std::span<const AwaitSites::Site> sites) {
  std::map<std::tuple<std::string_view, std::uint32_t, std::uint32_t>, AwaitSites::Site> merged;
  for (const AwaitSites::Site& site : sites) {
    const std::source_location& where = site.where;
    auto& known = merged.try_emplace({where.file_name(), where.line(), where.column()}, site).first->second;
    known.passed |= site.passed;
    known.awaited |= site.awaited;
  }
  FunctionNames names;
  std::vector<UnpassedAwait> unpassed;
  for (const auto& [place, site] : merged) {
    const std::string_view function = names.of(site.where);
    if (site.awaited && !site.passed && !function.starts_with("takt::"))
      unpassed.push_back({std::string{function}, site.where});
  }
  return unpassed;
}

}  // namespace takt::detail::explorer
