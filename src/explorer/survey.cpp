#include "explorer/survey.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>
#include <string_view>
#include <variant>

#include "takt/detail/base/mix.hpp"

namespace takt::detail::explorer {
namespace {

// A step of the grid is what a position covers in about this many frames, and a fact's in that many.
constexpr double frames_per_place = 12;
constexpr double frames_per_fact = 32;
constexpr std::size_t most_exact_values = 256;
constexpr std::size_t twins_to_know = 8;

double as_real(const Reading::Value& value) {
  return std::visit([](auto number) { return static_cast<double>(number); }, value);
}

std::uint64_t exact_bits(const Reading::Value& value) {
  if (const double* real = std::get_if<double>(&value)) return bits_of(*real);
  return std::visit([](auto number) { return static_cast<std::uint64_t>(number); }, value);
}

// Its sign, its size and its first five bits, so that what grows without end gives ever fewer new facts.
std::uint64_t leading_bits(double value) { return bits_of(value + 0.0) >> 48U; }

double power_of_two_below(double value) { return std::ldexp(1.0, std::ilogb(value)); }

std::string joined(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : ", ") + word;
  return text;
}

}  // namespace

std::uint64_t Look::place(double fineness) const noexcept {
  std::uint64_t key = grid;
  for (const double along : position) key = mixed(key, bits_of(std::floor(along * fineness) + 0.0));
  return key;
}

Survey::Survey(World& world, AwaitSites& sites, const ExploreHints& hints)
    : world_(world), sites_(sites), hints_(hints) {}

const Look& Survey::look() {
  follow_watches();
  look_.facts.clear();
  look_.position = {};
  look_.grid = look_.values = look_.waits = look_.details = 0;
  for (const Live& live : live_) read(live);
  for (const auto& [site, coroutines] : sites_.occupied()) {
    const std::uint64_t key = mixed(mixed(1, site), leading_bits(static_cast<double>(coroutines)));
    look_.facts.push_back({key, Fact::Kind::wait});
    look_.waits += key;
  }
  return look_;
}

void Survey::read(const Live& live) {
  Gauge& gauge = *live.gauge;
  if (gauge.role == Role::ignored) return;
  const Reading::Value value = live.view.value();
  const double real = as_real(value);
  const std::uint64_t name = mixed(mixed(2, gauge.number), bits_of(live.axis ? gauge.grid : gauge.step));
  if (live.axis) {
    look_.position[*live.axis] = real / gauge.grid;
    look_.grid += name;
    const std::uint64_t along = bits_of(std::floor(real / gauge.grid) + 0.0) >> 44U;  // nine bits of it
    look_.facts.push_back({mixed(name, along), Fact::Kind::extent, gauge.number, real});
    return;
  }
  const bool whole = gauge.kind != WatchView::Kind::real;
  if (gauge.role == Role::digest || (whole && std::abs(real) > 0x1p40)) {
    look_.details += mixed(name, exact_bits(value));
    return;
  }

  std::uint64_t bits = leading_bits(gauge.step > 0 ? std::floor(real / gauge.step) : real);
  if (whole && gauge.step == 0) {
    if (gauge.values.size() < most_exact_values) gauge.values.insert(exact_bits(value));
    if (gauge.values.contains(exact_bits(value))) bits = ~exact_bits(value);
  }
  Fact fact{mixed(name, bits), Fact::Kind::extent, gauge.number};
  if (gauge.steering > 0) fact.steered = real;
  if (gauge.role == Role::value) {
    fact.kind = Fact::Kind::value;
    look_.values += fact.key;
  } else if (gauge.role == Role::motion) {
    fact.kind = Fact::Kind::motion;
    look_.details += fact.key;
  }
  look_.facts.push_back(fact);
}

void Survey::follow_watches() {
  if (revision_ == world_.watch_revision()) return;
  revision_ = world_.watch_revision();
  live_.clear();
  std::map<std::string_view, std::size_t> namesakes;
  for (const WatchView& view : world_.watches())
    live_.push_back({view, &gauge_for(view, namesakes[view.name()]++)});
  choose_position();
}

Survey::Gauge& Survey::gauge_for(const WatchView& view, std::size_t namesakes) {
  Gauge*& known = by_name_[{std::string{view.name()}, namesakes}];
  if (known) return *known;
  known = &gauges_.emplace_back(Gauge{std::string{view.name()}, gauges_.size(), view.kind()});
  if (const auto hint = std::ranges::find(hints_.position, known->name, &ExploreHints::Grid::watch);
      hint != hints_.position.end()) {
    known->hinted = true;
    known->grid = hint->step;
  } else if (std::ranges::count(hints_.ignore, known->name) > 0) {
    known->hinted = true;
    known->role = Role::ignored;
  }
  return *known;
}

// Of the watches that input steers best, the two oldest: games watch their player first. A `.z` comes along.
void Survey::choose_position() {
  double best = 0;
  for (const Live& live : live_)
    if (live.gauge->grid > 0) best = std::max(best, live.gauge->steering);
  std::size_t axes = 0;
  for (Live& live : live_) {
    const Gauge& gauge = *live.gauge;
    const bool fits = hints_.position.empty()
                          ? gauge.steering >= best / 4 && (axes < 2 || gauge.name.ends_with(".z"))
                          : gauge.hinted;
    live.axis.reset();
    if (gauge.grid == 0 || !fits || axes == look_.position.size()) continue;
    live.axis = axes++;
    axes_[gauge.name] = gauge.grid;
  }
}

bool Survey::wants_study() {
  follow_watches();
  return std::ranges::any_of(live_, [](const Live& live) { return live.gauge->offered < 2 * twins_to_know; });
}

void Survey::begin_twin() {
  follow_watches();
  for (Gauge& gauge : gauges_) gauge.last.reset();
  for (const Live& live : live_) ++live.gauge->offered;
  study_frame();
}

void Survey::study_frame() {
  follow_watches();
  for (const Live& live : live_) {
    Gauge& gauge = *live.gauge;
    if (gauge.hinted || gauge.kind == WatchView::Kind::boolean || gauge.kind == WatchView::Kind::pulse)
      continue;
    const double now = as_real(live.view.value());
    if (!std::isfinite(now)) continue;
    Record& record = gauge.record;
    record.low = record.frames == 0 ? now : std::min(record.low, now);
    record.high = record.frames == 0 ? now : std::max(record.high, now);
    ++record.frames;
    const double change = now - std::exchange(gauge.last, now).value_or(now);
    const bool changed = change != 0 && std::isfinite(change);
    if (std::exchange(gauge.just_changed, changed) && changed) ++record.glides;
    if (!changed) continue;
    gauge.moved = true;
    ++record.changes;
    if (change > 0) ++record.rises;
    record.exponents += std::ilogb(change);
  }
}

void Survey::end_twin(bool second) {
  for (Gauge& gauge : gauges_) {
    const std::optional<double> other = std::exchange(gauge.first_end, second ? std::nullopt : gauge.last);
    if (!second) continue;
    const bool moved = std::exchange(gauge.moved, false);
    if (!other || !gauge.last) continue;
    Record& record = gauge.record;
    ++record.twins;
    if (moved) ++record.moved;
    if (*other != *gauge.last) ++record.steered;
    // Each new verdict renames the watch's facts, so they come ever more seldom.
    if (record.moved >= std::max<std::size_t>(4, 2 * gauge.judged.moved)) judge(gauge);
  }
  if (second) choose_position();
}

void Survey::judge(Gauge& gauge) {
  const Record& record = gauge.judged = gauge.record;
  const bool whole = gauge.kind == WatchView::Kind::integer;
  const double stride = std::ldexp(1.0, static_cast<int>(std::lround(static_cast<double>(record.exponents) /
                                                                     static_cast<double>(record.changes))));
  const bool glides = 2 * record.glides > record.changes;
  const bool often = 4 * record.moved > record.twins;
  const bool steered = 4 * record.steered > record.moved;
  const bool one_way = 16 * std::min(record.rises, record.changes - record.rises) < record.changes;
  // What it covers in some frames, but no more than a share of its range.
  const auto step_for = [&](double frames, double shares) {
    const double wide = std::min(stride * frames * 1.5, (record.high - record.low) / shares);
    return glides && wide > stride ? power_of_two_below(wide) : stride;
  };

  gauge.grid = 0;
  gauge.steering = static_cast<double>(record.steered) / static_cast<double>(record.twins);
  if (whole && stride > 0x1p20) {
    gauge.role = 2 * record.changes > record.frames ? Role::ignored : Role::digest;
    gauge.step = 0;
  } else if (one_way && (often || !steered)) {
    gauge.role = Role::timer;
    gauge.step = glides ? stride * frames_per_fact : stride;
  } else {
    gauge.role = glides || often ? Role::motion : Role::value;
    gauge.step = whole && !glides ? 0 : step_for(frames_per_fact, 4);
    if (steered && gauge.role == Role::motion) gauge.grid = step_for(frames_per_place, 12);
  }
}

std::vector<std::string> Survey::names() const {
  std::vector<std::string> names;
  for (const Gauge& gauge : gauges_) names.push_back(gauge.name);
  return names;
}

std::vector<std::string> Survey::notes() const {
  std::vector<std::string> notes;
  const auto note = [&](const char* title, const std::vector<std::string>& watches) {
    if (!watches.empty()) notes.push_back(title + joined(watches) + ".");
  };
  const auto with_role = [&](Role role) {
    std::set<std::string> names;
    for (const Gauge& gauge : gauges_)
      if (gauge.role == role) names.insert(gauge.name);
    return std::vector<std::string>{names.begin(), names.end()};
  };

  std::vector<std::string> axes;
  for (const Gauge& gauge : gauges_) {
    if (gauge.grid == 0 || !axes_.contains(gauge.name)) continue;
    std::ostringstream text;
    text << gauge.name << " in steps of " << gauge.grid;
    axes.push_back(text.str());
  }
  note("Taken for a position: ", axes);
  note("Taken for timers or counters: ", with_role(Role::timer));
  note("Ignored: ", with_role(Role::ignored));
  if (gauges_.empty()) notes.emplace_back("The game has no watch, so only its waits tell states apart.");

  std::vector<std::string> unknown = hints_.ignore;
  for (const ExploreHints::Grid& grid : hints_.position) unknown.push_back(grid.watch);
  std::erase_if(unknown, [&](const std::string& name) { return by_name_.contains({name, 0}); });
  note("The hints name watches that the game never made: ", unknown);
  return notes;
}

}  // namespace takt::detail::explorer
