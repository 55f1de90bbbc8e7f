#include "explorer/seeing/survey.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <string_view>
#include <variant>

namespace takt::detail::explorer {
namespace {

using Aspect = Senses::Aspect;
using Role = Gauge::Role;

constexpr std::size_t most_exact_values = 256;
constexpr std::size_t twins_to_know = 8;

double as_real(const Reading::Value& value) {
  return std::visit([](auto number) { return static_cast<double>(number); }, value);
}

std::uint64_t exact_bits(const Reading::Value& value) {
  if (const double* real = std::get_if<double>(&value)) return bits_of(*real + 0.0);
  return std::visit([](auto number) { return static_cast<std::uint64_t>(number); }, value);
}

// Rounds to a few leading bits, so that a number that grows without end gives ever fewer new facts.
std::uint64_t rounded(double value, unsigned bits = 4) { return bits_of(value + 0.0) >> (52U - bits); }

std::string joined(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : ", ") + word;
  return text;
}

}  // namespace

Survey::Survey(Runner& runner, const ExploreHints& hints)
    : runner_(runner), world_(runner.subject().world()), hints_(hints) {
  if (!hints.position.empty()) senses_.reset();
}

const Look& Survey::look() {
  read_numbers();
  look_.facts.clear();
  look_.position = {};
  look_.grid = look_.values = look_.unordered_values = look_.waits = look_.details = 0;
  for (const Live& live : live_) add_to_look(live);
  for (const auto& [site, coroutines] : runner_.sites().occupied()) {
    const std::uint64_t key = mixed(mixed(1, site), rounded(static_cast<double>(coroutines)));
    look_.facts.push_back({key, Fact::Kind::wait, site});
    look_.waits += key;
  }
  // Under a menu only the waits count, or a pause menu would be new in each place where it is opened.
  if (runner_.subject().in_menu() && runner_.subject().scenes().size() > 1) {
    std::erase_if(look_.facts, [](const Fact& fact) { return fact.kind != Fact::Kind::wait; });
    look_ = {.facts = std::move(look_.facts), .waits = look_.waits};
  }
  return look_;
}

void Survey::read_numbers() {
  follow_watches();
  live_.clear();
  for (const Watch& watch : watches_)
    if (watch.gauge->role != Role::ignored) live_.push_back({watch.gauge, watch.view.value()});
  if (!senses_) return;
  const std::span<const Glimpse> picture = runner_.picture();
  calls_ = picture.size();
  for (const Senses::Sample& sample : senses_->read(runner_.subject().world(), picture)) {
    Gauge& gauge = gauge_for(sample);
    if (gauge.constant != sample.value) gauge.constant.reset();
    if (!gauge.constant) live_.push_back({&gauge, sample.value});
  }
}

void Survey::add_to_look(const Live& live) {
  Gauge& gauge = *live.gauge;
  const bool watched = !gauge.name.empty();
  const double real = as_real(live.value);
  const bool is_axis = gauge.axis && (watched || watched_axes_ == 0);
  const std::uint64_t name = mixed(mixed(2, gauge.number), bits_of(is_axis ? gauge.grid : gauge.step));
  if (is_axis) {
    look_.position[*gauge.axis] = real / gauge.grid;
    look_.grid += name;
    const std::uint64_t key = mixed(name, rounded(std::floor(real / gauge.grid), 8));
    look_.facts.push_back({key, Fact::Kind::extent, gauge.number, real, true});
    return;
  }
  const bool whole = gauge.kind != WatchView::Kind::real;
  if (gauge.role >= Role::digest || (whole && std::abs(real) > 0x1p40)) {
    look_.details += mixed(name, exact_bits(live.value));
    return;
  }

  std::uint64_t bits = rounded(gauge.step > 0 ? std::floor(real / gauge.step) : real);
  if (whole && gauge.step == 0) {
    if (gauge.values.size() < most_exact_values) gauge.values.insert(exact_bits(live.value));
    if (gauge.values.contains(exact_bits(live.value))) bits = ~exact_bits(live.value);
  }
  Fact fact{mixed(name, bits), Fact::Kind::extent, gauge.number, real, gauge.steering > 0};
  if (gauge.role == Role::value) {
    fact.kind = Fact::Kind::value;
    look_.values += fact.key;
    look_.unordered_values += mixed(mixed(3, gauge.family), bits);
  } else if (gauge.role == Role::motion) {
    fact.kind = Fact::Kind::motion;
    look_.details += fact.key;
  } else if (4 * gauge.record.steered > gauge.record.moved) {
    fact.kind = Fact::Kind::effort;
  }
  // A picture has hundreds of numbers, and most are only animation. A map of places for each would be waste.
  fact.placed = watched || (gauge.role == Role::value && real != 0);
  if (watched || gauge.role != Role::motion || whole) look_.facts.push_back(fact);
}

void Survey::follow_watches() {
  if (revision_ == world_.watch_revision()) return;
  revision_ = world_.watch_revision();
  watches_.clear();
  std::map<std::string_view, std::size_t> namesakes;
  for (const WatchView& view : world_.watches())
    watches_.push_back({view, &gauge_for(view, namesakes[view.name()]++)});
  choose_watched_position();
}

Gauge& Survey::gauge_for(const WatchView& view, std::size_t namesakes) {
  const std::string name{view.name()};
  Gauge*& known = by_name_[{name, namesakes}];
  if (known) return *known;
  const std::size_t family = namesakes == 0 ? gauges_.size() : by_name_.at({name, 0})->number;
  known = &gauges_.emplace_back(Gauge{name, gauges_.size(), family, view.kind()});
  if (const auto hint = std::ranges::find(hints_.position, name, &ExploreHints::Grid::watch);
      hint != hints_.position.end()) {
    known->hinted = true;
    known->grid = hint->step;
  } else if (std::ranges::count(hints_.ignore, name) > 0) {
    known->hinted = true;
    known->role = Role::ignored;
  }
  return *known;
}

Gauge& Survey::gauge_for(const Senses::Sample& sample) {
  if (sample.source >= sensed_.size()) sensed_.resize(sample.source + 1);
  Gauge*& known = sensed_[sample.source][static_cast<std::size_t>(sample.aspect)];
  if (known) return *known;
  const bool counts = sample.aspect == Aspect::count ||
                      (sample.aspect >= Aspect::number && std::floor(sample.value) == sample.value);
  known = &gauges_.emplace_back(
      Gauge{{}, gauges_.size(), gauges_.size(), counts ? WatchView::Kind::integer : WatchView::Kind::real});
  if (!counts) known->role = Role::motion;
  // Other numbers count only once they change, but a count does at once: a new sort of thing is news.
  if (sample.aspect != Aspect::count) known->constant = sample.value;
  return *known;
}

// The position is made of watches that the input steers well. It takes the two oldest of them, since games
// watch their player first, and a third if its name ends in ".z".
void Survey::choose_watched_position() {
  double best = 0;
  for (const Watch& watch : watches_)
    if (watch.gauge->grid > 0) best = std::max(best, watch.gauge->steering);
  watched_axes_ = 0;
  for (const Watch& watch : watches_) {
    Gauge& gauge = *watch.gauge;
    const bool fits = hints_.position.empty()
                          ? gauge.steering >= best / 4 && (watched_axes_ < 2 || gauge.name.ends_with(".z"))
                          : gauge.hinted;
    gauge.axis.reset();
    if (gauge.grid == 0 || !fits || watched_axes_ == look_.position.size()) continue;
    gauge.axis = watched_axes_++;
    were_axes_.insert(gauge.name);
  }
  if (watched_axes_ >= 2 || (watched_axes_ == 1 && watches_.size() >= 4)) stop_sensing();
}

// The player is the sort of thing whose place the input has steered most often. Another sort takes over only
// once it is a quarter ahead, since every known place is then useless.
void Survey::choose_drawn_position() {
  const auto axes_of = [&](std::size_t source) {
    return std::array{sensed_[source][static_cast<std::size_t>(Aspect::x)],
                      sensed_[source][static_cast<std::size_t>(Aspect::y)]};
  };
  const auto steered = [&](std::size_t source) {
    std::size_t twins = 0;
    for (const Gauge* gauge : axes_of(source)) twins += gauge && gauge->grid > 0 ? gauge->record.steered : 0;
    return source == player_ ? twins + (twins / 4) : twins;
  };
  std::optional<std::size_t> best;
  for (std::size_t source = 0; source < sensed_.size(); ++source)
    if (steered(source) > (best ? steered(*best) : 0)) best = source;
  player_ = best;
  for (std::size_t source = 0; source < sensed_.size(); ++source) {
    for (std::size_t axis = 0; Gauge * gauge : axes_of(source)) {
      if (gauge) gauge->axis = source == player_ && gauge->grid > 0 ? std::optional{axis} : std::nullopt;
      ++axis;
    }
  }
}

// Drawing takes far longer than a frame, so a game that is well watched is spared it.
void Survey::stop_sensing() {
  senses_.reset();
  player_.reset();
  for (const auto& of_source : std::exchange(sensed_, {}))
    for (const Gauge* gauge : of_source)
      if (gauge) retired_.push_back(gauge->number);
}

std::size_t Survey::frames_between_looks() const noexcept {
  constexpr std::size_t calls_as_dear_as_a_frame = 100;
  return senses_ ? std::min<std::size_t>(1 + (calls_ / calls_as_dear_as_a_frame), 8) : 1;
}

bool Survey::wants_study() {
  read_numbers();
  return std::ranges::any_of(live_, [](const Live& live) { return live.gauge->offered < 2 * twins_to_know; });
}

void Survey::begin_twin() {
  for (Gauge& gauge : gauges_) gauge.last.reset();
  study_frame();
  for (const Live& live : live_) ++live.gauge->offered;
}

void Survey::study_frame() {
  read_numbers();
  for (const Live& live : live_) live.gauge->note_frame(as_real(live.value));
}

void Survey::end_twin(bool second) {
  for (Gauge& gauge : gauges_) {
    const Role before = gauge.role;
    if (gauge.end_twin(second) && before == Role::value && gauge.role != before)
      retired_.push_back(gauge.number);
  }
  if (!second) return;
  choose_watched_position();
  choose_drawn_position();
}

std::vector<std::string> Survey::names() const {
  std::vector<std::string> names;
  for (const auto& [name, gauge] : by_name_) names.push_back(name.first);
  return names;
}

std::vector<std::string> Survey::notes() const {
  std::vector<std::string> notes;
  const auto note = [&](const char* title, const std::vector<std::string>& watches) {
    if (!watches.empty()) notes.push_back(title + joined(watches) + ".");
  };
  const auto with_role = [&](Role role) {
    std::set<std::string> names;
    for (const auto& [name, gauge] : by_name_)
      if (gauge->role == role) names.insert(gauge->name);
    return std::vector<std::string>{names.begin(), names.end()};
  };

  std::vector<std::string> axes;
  for (const Gauge& gauge : gauges_) {
    if (gauge.grid == 0 || !were_axes_.contains(gauge.name)) continue;
    std::ostringstream text;
    text << gauge.name << " in steps of " << gauge.grid;
    axes.push_back(text.str());
  }
  note("Taken for a position: ", axes);
  note("Taken for timers or counters: ", with_role(Role::timer));
  note("Ignored: ", with_role(Role::ignored));
  if (player_)
    notes.emplace_back("The player was found in the picture. Watch its position, and the search is quicker.");

  std::vector<std::string> unknown = hints_.ignore;
  for (const ExploreHints::Grid& grid : hints_.position) unknown.push_back(grid.watch);
  std::erase_if(unknown, [&](const std::string& name) { return by_name_.contains({name, 0}); });
  note("The hints name watches that the game never made: ", unknown);
  return notes;
}

}  // namespace takt::detail::explorer
