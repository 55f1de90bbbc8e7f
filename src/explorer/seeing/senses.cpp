#include "explorer/seeing/senses.hpp"

#include <algorithm>
#include <utility>

#include "scopes/scope_tree.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail::explorer {
namespace {

constexpr std::size_t most_sources = 512;  // colours that glide would make them without end
constexpr std::uint64_t most_signals_of_a_type = 16;
constexpr std::size_t times_until_missed = 64;  // after which it says something that a sort is not drawn

}  // namespace

std::span<const Senses::Sample> Senses::read(const World& world, std::span<const Glimpse> picture) {
  samples_.clear();
  read_signals(world);
  read_picture(picture);
  return samples_;
}

Senses::Source* Senses::source_for(std::uint64_t key) {
  if (const auto known = numbers_.find(key); known != numbers_.end()) return &sources_[known->second];
  if (sources_.size() == most_sources) return nullptr;
  numbers_.emplace(key, sources_.size());
  return &sources_.emplace_back();
}

// A signal has no name, and its address changes with each scene. So it goes by its place among those of its
// type.
void Senses::read_signals(const World& world) {
  signals_of_type_.clear();
  for_each_scope_downwards(*runtime_of(world).root, [&](const ScopeNode& scope) {
    for (const Member& member : scope.members) {
      const Member::Print print = member.may_print() ? member.print() : Member::Print{};
      if (!print.number) continue;
      auto type =
          std::ranges::find(signals_of_type_, print.type, [](const auto& each) { return each.first; });
      if (type == signals_of_type_.end()) type = signals_of_type_.insert(type, {print.type, 0});
      if (++type->second > most_signals_of_a_type) continue;
      if (const Source* source =
              source_for(mixed(mixed(0, reinterpret_cast<std::uintptr_t>(print.type)), type->second)))
        samples_.push_back(
            {static_cast<std::size_t>(source - sources_.data()), Aspect::signal, *print.number});
    }
  });
}

void Senses::read_picture(std::span<const Glimpse> picture) {
  Source* source = nullptr;
  for (const Glimpse* before = nullptr; const Glimpse& glimpse : picture) {
    if (!before || before->sort != glimpse.sort) source = source_for(glimpse.sort);
    before = &glimpse;
    if (!source) continue;
    if (source->count++ == 0) {
      source->sum = glimpse;
    } else {
      source->sum.size += glimpse.size;
      source->sum.opacity += glimpse.opacity;
    }
  }

  for (std::size_t number = 0; number < sources_.size(); ++number) {
    Source& each = sources_[number];
    const auto add = [&](Aspect aspect, double value) { samples_.push_back({number, aspect, value}); };
    const auto count = static_cast<double>(std::exchange(each.count, 0));
    if (count > 0 || each.times_seen >= times_until_missed) add(Aspect::count, count);
    if (count == 0) continue;
    ++each.times_seen;
    if (each.sum.place) add(Aspect::x, each.sum.place->x), add(Aspect::y, each.sum.place->y);
    add(Aspect::size, each.sum.size / count);
    add(Aspect::opacity, each.sum.opacity / count);
    if (each.sum.number) add(Aspect::number, *each.sum.number);
  }
}

}  // namespace takt::detail::explorer
