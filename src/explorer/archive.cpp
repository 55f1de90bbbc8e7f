#include "explorer/archive.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "takt/detail/base/mix.hpp"

namespace takt::detail::explorer {
namespace {

constexpr std::size_t most_cells_in_a_map = 250'000;
constexpr std::size_t longest_detour = 1200;  // of a cell's latest spot, in frames
constexpr std::uint32_t visits_per_choice = 4;
constexpr std::uint32_t visits_until_worn = 24;
constexpr double least_yield = 0.1;
constexpr std::size_t few_values = 8;

std::size_t group_key(std::size_t source, bool is_site) { return (2 * source) + (is_site ? 1 : 0); }

}  // namespace

Archive::News Archive::add(const Look& look, const Spot& spot) {
  ++clock_;
  const std::uint64_t place = look.place();
  News news;
  ++looks_;
  rarity_ = 0;
  for (const Fact& fact : look.facts) {
    const auto [entry, is_new] = by_fact_.try_emplace(fact.key);
    if (is_new) file(entry->second, fact, news);
    if (fact.kind == Fact::Kind::value)
      rarity_ += static_cast<int>(std::bit_width(looks_ / ++entry->second.looks));
    facts_have_grown_ |= enter(entry->second, entry->second.placed ? place : 0, spot);
  }

  const std::uint64_t story = mixed(look.values, look.waits);
  enter(wholes_[0], mixed(look.unordered_values, place), spot);
  enter(wholes_[1], look.values, spot);
  enter(wholes_[2], mixed(story, place), spot);
  const std::uint64_t state = mixed(mixed(story, look.details), look.place(4));
  const bool has_changed = wholes_[3].last_place != state;
  news.is_new_state = enter(wholes_[3], state, spot);
  news.is_revisit = has_changed && !news.is_new_state;
  if (news.is_new_state) ++states_;
  return news;
}

void Archive::file(Map& map, const Fact& fact, News& news) {
  const bool is_wait = fact.kind == Fact::Kind::wait;
  const auto [number, is_first] = group_numbers_.try_emplace(group_key(fact.source, is_wait), groups_.size());
  if (is_first) groups_.emplace_back();
  Group& group = groups_[number->second];
  group.kind = fact.kind;
  group.maps.push_back(&map);
  map.placed = fact.placed;
  if (is_wait && is_first) news.site = fact.source;
  if (is_wait ? is_first : fact.kind == Fact::Kind::value && group.maps.size() <= few_values) {
    milestones_.push_back(&map);
    news.milestone = true;
  }
  const bool is_widest = !is_wait && group.widen(fact.value);
  if (fact.kind == Fact::Kind::effort || (is_widest && (fact.steered || fact.kind == Fact::Kind::value))) {
    records_.push_back(&map);
    news.record = true;
  }
}

bool Archive::Group::widen(double value) noexcept {
  const bool beyond = value < lowest || value > highest;  // false for NaN
  if (!beyond) return false;
  lowest = std::min(lowest, value);
  highest = std::max(highest, value);
  return true;
}

// True if the cell is new.
bool Archive::enter(Map& map, std::uint64_t place, const Spot& spot) {
  const bool stays = map.last_clock + 1 == clock_ && map.last_place == place;
  map.last_clock = clock_;
  map.last_place = place;
  if (stays) return false;

  if (map.cells.size() == most_cells_in_a_map) thin_out(map);
  const auto [entry, is_new] = map.by_place.try_emplace(place, map.cells.size());
  if (is_new) {
    map.cells.push_back({place, spot, spot, 0, rarity_});
    ++cells_;
    return true;
  }
  Cell& cell = map.cells[entry->second];
  ++cell.visits;
  if (spot.depth < cell.nearest.depth) {
    cell.nearest = spot;
  } else if (spot.depth < cell.nearest.depth + longest_detour && dice_.one_in(2)) {
    cell.latest = spot;
  }
  return false;
}

// No one rule suits all games, so several share the time. A rule whose cells have all been tried often
// gives its share to whole states, since a small puzzle soon has no new fact.
Spot Archive::choose() {
  if (chosen_) chosen_->yield += ((chosen_->cells.size() > size_of_chosen_ ? 1 : 0) - chosen_->yield) / 16;
  yield_of_facts_ += ((std::exchange(facts_have_grown_, false) ? 1 : 0) - yield_of_facts_) / 64;
  const std::size_t rule = dice_.chance(0.15 + (8 * yield_of_facts_)) ? dice_.below(16) : 15;
  Cell* cell = nullptr;
  if (rule < 5) {
    cell = choose_unworn_cell(milestones_);
  } else if (rule < 8) {
    cell = choose_unworn_cell(records_);
  } else if (rule < 14) {
    cell = choose_in_growing_map();
  }
  if (!cell) cell = &choose_whole_state();
  cell->visits += visits_per_choice;
  return dice_.one_in(3) ? cell->nearest : cell->latest;
}

Archive::Cell& Archive::choose_cell(Map& map) {
  chosen_ = &map;
  size_of_chosen_ = map.cells.size();
  std::vector<Cell>& cells = map.cells;
  const bool among_recent = dice_.one_in(3);
  const auto draw = [&] {
    return &cells[among_recent ? dice_.recent(cells.size()) : dice_.below(cells.size())];
  };
  const int weight_of_rarity = static_cast<int>(dice_.below(3));
  const auto worth = [&](const Cell& cell) {
    return (weight_of_rarity * cell.rarity) - (2 * static_cast<int>(std::bit_width(cell.visits)));
  };
  Cell* best = draw();
  for (std::size_t rivals = dice_.scale_free(1, among_recent ? 4 : 64 + (cells.size() / 64)); rivals > 0;
       --rivals) {
    Cell* rival = draw();
    if (std::pair{worth(*rival), best->visits} > std::pair{worth(*best), rival->visits}) best = rival;
  }
  return *best;
}

Archive::Cell* Archive::choose_unworn_cell(const std::vector<Map*>& newest_last) {
  for (int tries = 0; tries < 2 && !newest_last.empty(); ++tries) {
    Map& map = *newest_last[dice_.recent(newest_last.size())];
    Cell& cell = choose_cell(map);
    const bool is_worn = map.yield < least_yield && cell.visits > visits_until_worn;
    if (!is_worn || dice_.one_in(16)) return &cell;
  }
  return nullptr;
}

// A number with few values, such as the level, says more by each than a score does.
Archive::Cell* Archive::choose_in_growing_map() {
  for (int tries = 0; tries < 12 && !groups_.empty(); ++tries) {
    const Group& group = groups_[dice_.below(groups_.size())];
    const std::size_t count = group.maps.size();
    if (count == 0) continue;
    Map& map = *group.maps[dice_.one_in(2) ? dice_.recent(count) : dice_.below(count)];
    const bool lasts = group.kind == Fact::Kind::value || group.kind == Fact::Kind::wait;
    const double weight =
        (lasts ? 1 : 0.25) / std::sqrt(static_cast<double>(std::max<std::size_t>(count, 4)) / 4);
    if (dice_.chance(map.yield * weight)) return &choose_cell(map);
  }
  return nullptr;
}

Archive::Cell& Archive::choose_whole_state() {
  for (std::size_t index = dice_.one_in(4) ? dice_.below(wholes_.size()) : 0;;
       index = (index + 1) % wholes_.size())
    if (Map& map = wholes_[index]; dice_.chance(map.yield + 0.05)) return choose_cell(map);
}

Spot Archive::choose_milestone() {
  if (milestones_.empty()) return {};
  const std::size_t count = milestones_.size();
  const std::vector<Cell>& cells =
      milestones_[dice_.one_in(2) ? dice_.recent(count) : dice_.below(count)]->cells;
  return cells[dice_.scale_free(1, cells.size()) - 1].nearest;
}

std::optional<Spot> Archive::take_frontier() {
  if (milestones_.empty()) return std::nullopt;
  const Cell& newest = milestones_.back()->cells.back();
  return std::exchange(frontier_, newest.place) == newest.place ? std::nullopt
                                                                : std::optional{newest.nearest};
}

std::size_t Archive::memory() const noexcept {
  constexpr std::size_t index_entry = 48;
  return (cells_ * ((2 * sizeof(Cell)) + index_entry)) +
         (by_fact_.size() * (sizeof(Map) + (4 * index_entry)));
}

// A map of one cell cannot be halved, so half of those go whole. Each group keeps its newest.
void Archive::thin_out() {
  for (const Group& group : groups_) {
    for (Map* map : group.maps) {
      if (map->cells.size() > 1 || map == group.maps.back() || dice_.one_in(2)) continue;
      map->cells.clear();
      --cells_;
    }
  }
  drop_empty_maps();
  for (auto& [fact, map] : by_fact_) thin_out(map);
  for (Map& map : wholes_) thin_out(map);
}

void Archive::forget_gauges(std::span<const std::size_t> gauges) {
  if (gauges.empty()) return;
  for (const std::size_t gauge : gauges) {
    const auto number = group_numbers_.find(group_key(gauge, false));
    if (number == group_numbers_.end()) continue;
    for (Map* map : groups_[number->second].maps) cells_ -= std::exchange(map->cells, {}).size();
  }
  drop_empty_maps();
}

void Archive::drop_empty_maps() {
  const auto is_empty = [](const Map* map) { return map->cells.empty(); };
  for (Group& group : groups_) std::erase_if(group.maps, is_empty);
  for (std::vector<Map*>* maps : {&milestones_, &records_}) std::erase_if(*maps, is_empty);
  std::erase_if(by_fact_, [&](const auto& entry) { return is_empty(&entry.second); });
  chosen_ = nullptr;
}

// Of each two neighbours in age, the less visited stays.
void Archive::thin_out(Map& map) {
  std::vector<Cell> cells = std::exchange(map.cells, {});
  map.by_place = decltype(map.by_place){};
  for (std::size_t at = 0; at < cells.size(); at += 2) {
    const bool second = at + 1 < cells.size() && cells[at + 1].visits <= cells[at].visits;
    Cell& cell = cells[second ? at + 1 : at];
    cell.latest = cell.nearest;
    map.by_place.emplace(cell.place, map.cells.size());
    map.cells.push_back(std::move(cell));
  }
  cells_ -= cells.size() - map.cells.size();
}

}  // namespace takt::detail::explorer
