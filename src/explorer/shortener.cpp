#include "explorer/shortener.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "takt/detail/base/mix.hpp"

namespace takt::detail::explorer {
namespace {

constexpr std::size_t short_way = 256;
constexpr std::size_t longest_bridge = 128;
constexpr std::size_t frames_of_grace = 16;  // for a hit that a cut has only delayed
constexpr double share_for_frames = 0.7;     // of the budget. The rest is for presses
constexpr double farthest_straying = 3;      // in steps of the grid

}  // namespace

Shortener::Shortener(Searcher& searcher, Searcher::Reached found, bool has_actions,
                     std::function<double()> spent)
    : searcher_(searcher),
      runner_(searcher.runner),
      best_(std::move(found)),
      path_(best_.spot.path()),
      has_actions_(has_actions),
      spent_(std::move(spent)) {}

// Each kind of change gets a share of the budget that is left, so that a long way sees some of each.
Searcher::Reached Shortener::shorten() {
  const auto allow = [&](double share) { limit_ = spent_() + (share * (last_limit_ - spent_())); };
  last_limit_ = share_for_frames;
  for (bool pays = true; pays && spent_() < last_limit_;) {
    const Path before = path_;
    allow(0.1);
    drop_controls();
    cut_chunks(path_.size(), path_.size() / 16);
    allow(0.6);
    take_shortcuts();
    allow(0.5);
    cut_chunks(path_.size() / 16, 1);
    allow(0.3);
    if (has_actions_) merge_frames();
    allow(1);
    drop_presses();
    // The cost of a round grows with the square of the length, so only a short way is polished to the end.
    pays = path_.size() < short_way ? path_ != before : 20 * path_.size() < 19 * before.size();
  }

  // With one press gone, another may no longer be needed.
  limit_ = last_limit_ = 1;
  for (Path before; !is_minimal_ && may_go_on(); is_minimal_ = path_ == before && may_go_on()) {
    before = path_;
    drop_presses();
  }
  return best_;
}

// Tries `ticks` in place of the frames from one depth to another. With `must_follow` it gives up once the
// rest leaves the old way.
bool Shortener::replace(std::size_t from, std::size_t to, std::span<const Tick> ticks, bool must_follow) {
  if (!runner_.go_to(best_.spot.back_at(from))) return false;
  const Trial trial = best_.hit.trial;
  if (trial == Trial::rollback) runner_.begin_checking();
  bool playing = std::ranges::all_of(ticks, [&](const Tick& tick) { return runner_.step(tick); });
  for (std::size_t depth = to; playing && depth < path_.size(); ++depth) {
    if (depth % 32 == 31 && (spent_() >= last_limit_ || (must_follow && strays_from(depth)))) return false;
    playing = runner_.step(path_[depth]);
  }
  if (playing && (trial == Trial::draw || trial == Trial::save)) {
    runner_.examine(trial);
    playing = false;
  }
  const std::size_t gain = to - from - ticks.size();
  for (std::size_t extra = 1; playing && extra < std::min(gain, frames_of_grace); ++extra)
    playing = runner_.step({path_.back().move});

  const auto hit = std::ranges::find(runner_.hits(), best_.hit.kind, &Hit::kind);
  if (hit == runner_.hits().end()) return false;
  best_ = {*hit, runner_.here()};
  path_ = best_.spot.path();
  marks_.resize(std::min(marks_.size(), from));
  return true;
}

template <class Edit>
bool Shortener::edit(std::size_t from, std::size_t to, Edit change) {
  const std::span old = std::span{path_}.subspan(from, to - from);
  Path ticks{old.begin(), old.end()};
  for (Tick& tick : ticks) change(tick.move);
  return may_go_on() && !std::ranges::equal(ticks, old) && replace(from, to, ticks);
}

std::vector<Shortener::Control> Shortener::controls() const {
  Move used{};
  for (const Tick& tick : path_)
    for (std::size_t which = 0; which < channel::count; ++which) used[which] |= tick.move[which];
  std::vector<Control> controls;
  for (std::size_t which = channel::count; which-- > 0;) {
    if (has_actions_ && which < channel::seats) {
      for (std::uint32_t rest = used[which]; rest != 0; rest &= rest - 1)
        controls.push_back({which, rest & (0 - rest)});
    } else if (used[which] != 0) {
      controls.push_back({which, ~0U});
    }
  }
  return controls;
}

void Shortener::drop_controls() {
  for (std::size_t which = 1; which < channel::text; ++which)
    if (!edit(0, path_.size(), [&](Move& move) { move[which] = 0; }))
      edit(0, path_.size(), [&](Move& move) { move = searcher_.improviser.on_keys(move, which); });
  for (const Control& control : controls())
    edit(0, path_.size(), [&](Move& move) { move[control.channel] &= ~control.mask; });
}

// From the end, where a try costs least. Small chunks are tried at each offset, as a tap and its pause may
// lie anywhere.
void Shortener::cut_chunks(std::size_t largest, std::size_t smallest) {
  for (std::size_t size = std::bit_floor(std::max<std::size_t>(largest, 4));
       size >= std::max<std::size_t>(smallest, 1); size = size > 4 ? size / 2 : size - 1) {
    const std::size_t stride = path_.size() < short_way ? std::max<std::size_t>(size / 4, 1) : size;
    for (std::size_t to = path_.size(); to >= size && size < path_.size() && may_go_on();)
      to = std::min(path_.size(), replace(to - size, to, {}) ? to - size : to - stride);
  }
}

// Actions that were pressed one after the other may work together.
void Shortener::merge_frames() {
  for (std::size_t to = path_.size(); to >= 2 && may_go_on(); to = std::min(to - 1, path_.size())) {
    const Tick& first = path_[to - 2];
    Tick both = path_[to - 1];
    for (std::size_t seat = 0; seat < channel::seats; ++seat) both.move[seat] |= first.move[seat];
    if (both != first && both != path_[to - 1]) replace(to - 2, to, {&both, 1});
  }
}

// Whole stretches go first, since random play is mostly presses that do nothing.
void Shortener::drop_presses() {
  for (std::size_t size = std::bit_floor(path_.size()); size >= 16; size /= 4) {
    for (const Control& control : controls()) {
      for (std::size_t to = path_.size(); to > 0 && may_go_on();
           to = std::min(to - std::min(to, size), path_.size()))
        edit(to - std::min(to, size), to, [&](Move& move) { move[control.channel] &= ~control.mask; });
    }
  }
  for (const Control& control : controls()) drop_presses(control);
}

// Each press goes if it can, and so does each release, and each move of a stick or the pointer.
void Shortener::drop_presses(const Control& control) {
  const auto value_at = [&](std::size_t depth) { return path_[depth].move[control.channel] & control.mask; };
  const auto set_to = [&](std::uint32_t value) {
    return [=](Move& move) { move[control.channel] = (move[control.channel] & ~control.mask) | value; };
  };
  const bool lasts = control.channel <= channel::pointer;
  for (std::size_t to = path_.size(); to > 0 && may_go_on();) {
    std::size_t from = to - 1;
    while (from > 0 && value_at(from - 1) == value_at(to - 1)) --from;
    const std::uint32_t before = from > 0 && lasts ? value_at(from - 1) : 0;
    const bool saves_a_press = value_at(from) != 0 || (to < path_.size() && value_at(to) == before);
    if (saves_a_press && !edit(from, to, set_to(before)) && before != 0) edit(from, to, set_to(0));
    to = std::min(from, path_.size());
  }
}

// Cutting frames out of a walk moves all that follows. So this looks for a quicker way from one state of the
// walk to a later one, and asks for less gain as such ways run out.
void Shortener::take_shortcuts() {
  for (double least = static_cast<double>(path_.size()) / 16; least >= 2 && may_go_on();) {
    if (!mark_the_way()) return;
    Dice& dice = searcher_.dice;
    likeness_ = {static_cast<double>(4U << dice.below(3)), !dice.one_in(4), dice.one_in(2)};
    depths_.clear();
    for (std::size_t depth = 0; depth < marks_.size(); ++depth)
      depths_[key_of(marks_[depth], likeness_)].push_back(depth);

    bool taken = false;
    for (int tries = 0; tries < 16 && !taken && may_go_on(); ++tries)
      taken = take_a_shortcut(static_cast<std::size_t>(least));
    if (!taken) least *= 0.9;
  }
}

bool Shortener::take_a_shortcut(std::size_t least_gain) {
  if (path_.size() <= least_gain) return false;
  Dice& dice = searcher_.dice;
  const std::size_t from = dice.below(path_.size() - least_gain);
  const Spot start = best_.spot.back_at(from);
  if (!runner_.go_to(start)) return false;
  searcher_.improviser.begin(start.last_move(), true);

  Path bridge;
  std::size_t best_length = 0;
  std::size_t best_gain = 0;
  Gesture gesture{};
  for (bool playing = true; playing && bridge.size() < longest_bridge;) {
    if (const auto alike = depths_.find(key_of(mark_here(), likeness_)); alike != depths_.end()) {
      const std::vector<std::size_t>& depths = alike->second;
      if (const std::size_t to = depths[dice.recent(depths.size())]; to > from + bridge.size() + best_gain) {
        best_length = bridge.size();
        best_gain = to - from - best_length;
      }
    }
    if (gesture.frames == 0) gesture = searcher_.improviser.next(runner_.subject().typist());
    --gesture.frames;
    playing = runner_.step(bridge.emplace_back(Tick{gesture.move}));
  }
  return best_gain >= least_gain &&
         replace(from, from + best_length + best_gain, std::span{bridge}.first(best_length), true);
}

bool Shortener::mark_the_way() {
  if (marks_.size() == path_.size()) return true;
  if (!runner_.go_to(best_.spot.back_at(marks_.size()))) return false;
  for (;;) {
    marks_.push_back(mark_here());
    if (marks_.size() == path_.size()) return true;
    if (!may_go_on() || !runner_.step(path_[marks_.size() - 1])) return false;
  }
}

Shortener::Mark Shortener::mark_here() {
  const Look& look = searcher_.survey.look();
  return {look.position, look.grid, look.values, look.waits};
}

bool Shortener::strays_from(std::size_t depth) {
  const auto near = [](double a, double b) { return std::abs(a - b) < farthest_straying; };
  return !std::ranges::equal(mark_here().position, marks_[depth].position, near);
}

std::uint64_t Shortener::key_of(const Mark& mark, const Likeness& likeness) {
  const std::uint64_t place = Look{{}, mark.position, mark.grid}.place(likeness.fineness);
  return mixed(mixed(place, likeness.values ? mark.values : 0), likeness.waits ? mark.waits : 0);
}

}  // namespace takt::detail::explorer
