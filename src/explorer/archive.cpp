#include "explorer/archive.hpp"

#include <algorithm>
#include <utility>

#include "takt/detail/base/mix.hpp"

namespace takt::detail::explorer {
namespace {

constexpr std::size_t most_cells_in_a_map = 50'000;
constexpr std::size_t longest_detour = 1200;  // of a cell's latest spot, in frames
constexpr std::uint32_t visits_per_choice = 4;
constexpr std::uint32_t choices_until_worn = 3;

}  // namespace

bool Archive::add(const Look& look, const Spot& spot) {
  ++clock_;
  const std::uint64_t place = look.place();
  bool has_news = false;
  for (const Fact& fact : look.facts) {
    const auto [entry, is_new] = by_fact_.try_emplace(fact.key);
    Map& map = entry->second;
    enter(map, place, spot);
    if (!is_new) continue;
    if (fact.kind != Fact::Kind::extent) all_.push_back(&map);
    if (fact.kind == Fact::Kind::value || fact.kind == Fact::Kind::wait) {
      news_.push_back(&map);
      has_news = true;
    }
    if (fact.kind == Fact::Kind::wait) continue;
    const auto [number, is_first] = watch_numbers_.try_emplace(fact.watch, by_watch_.size());
    if (is_first) by_watch_.emplace_back();
    Values& values = by_watch_[number->second];
    values.maps.push_back(&map);
    if (fact.steered && values.widen(*fact.steered)) records_.push_back(&map);
  }

  const std::uint64_t story = mixed(look.values, look.waits);
  enter(wholes_[0], mixed(look.values, place), spot);
  enter(wholes_[1], mixed(story, place), spot);
  if (enter(wholes_[2], mixed(mixed(story, look.details), look.place(4)), spot)) ++states_;
  return has_news;
}

bool Archive::Values::widen(double value) noexcept {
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
    map.cells.push_back({place, spot, spot});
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

// Half of the time it passes over cells that it has tried often. So a small puzzle, whose single facts are
// soon worn out, gets its time for whole states.
Spot Archive::choose() {
  Cell* cell = &choose_cell(choose_map());
  if (dice_.one_in(2))
    for (int tries = 0; tries < 16 && cell->chosen >= choices_until_worn; ++tries)
      cell = &choose_cell(choose_map());
  ++cell->chosen;
  cell->visits += visits_per_choice;
  return dice_.one_in(3) ? cell->nearest : cell->latest;
}

Archive::Cell& Archive::choose_cell(Map& map) {
  ++map.chosen;
  std::vector<Cell>& cells = map.cells;
  const bool among_recent = dice_.one_in(3);
  const auto draw = [&] {
    return &cells[among_recent ? dice_.recent(cells.size()) : dice_.below(cells.size())];
  };
  Cell* best = draw();
  for (std::size_t rivals = dice_.scale_free(1, among_recent ? 4 : 64); rivals > 0; --rivals)
    if (Cell* rival = draw(); rival->visits < best->visits) best = rival;
  return *best;
}

// No one rule suits all games, so several share the time.
Archive::Map& Archive::choose_map() {
  const std::size_t rule = dice_.below(9);
  if (rule == 8 && !records_.empty()) return *records_[dice_.recent(records_.size())];
  if (rule < 3 && !news_.empty()) return *news_[dice_.recent(news_.size())];
  if (rule < 5 && !by_watch_.empty()) {
    const std::vector<Map*>& values = by_watch_[dice_.below(by_watch_.size())].maps;
    return dice_.one_in(2) ? *values.back() : least_chosen(values);
  }
  if (rule < 6 && !all_.empty()) return least_chosen(all_);
  return wholes_[dice_.below(wholes_.size())];
}

Archive::Map& Archive::least_chosen(const std::vector<Map*>& maps) {
  Map* best = maps[dice_.below(maps.size())];
  for (int rivals = 4; rivals > 0; --rivals)
    if (Map* rival = maps[dice_.below(maps.size())]; rival->chosen < best->chosen) best = rival;
  return *best;
}

std::size_t Archive::memory() const noexcept {
  constexpr std::size_t index_entry = 48;
  return (cells_ * ((2 * sizeof(Cell)) + index_entry)) +
         (by_fact_.size() * (sizeof(Map) + (4 * index_entry)));
}

void Archive::thin_out() {
  forget_small_maps();
  for (auto& [fact, map] : by_fact_) thin_out(map);
  for (Map& map : wholes_) thin_out(map);
}

// A map of one cell cannot be halved, so half of those go whole. Each watch keeps its newest.
void Archive::forget_small_maps() {
  for (Values& values : by_watch_) {
    for (Map* map : values.maps) {
      if (map->cells.size() > 1 || map == values.maps.back() || dice_.one_in(2)) continue;
      map->cells.clear();
      --cells_;
    }
  }
  const auto forgotten = [](const Map* map) { return map->cells.empty(); };
  for (Values& values : by_watch_) std::erase_if(values.maps, forgotten);
  for (std::vector<Map*>* maps : {&all_, &news_, &records_}) std::erase_if(*maps, forgotten);
  std::erase_if(by_fact_, [&](const auto& entry) { return forgotten(&entry.second); });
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
