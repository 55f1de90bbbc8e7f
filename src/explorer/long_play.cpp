#include "explorer/long_play.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace takt::detail::explorer {
namespace {

constexpr std::size_t most_fruitful = 8;
constexpr std::size_t patience_while_it_gains = 16;  // times the usual

}  // namespace

void LongPlay::begin(const Spot& from, std::size_t patience) {
  guess_ = !fruitful_.empty() && dice_.one_in(3) ? fruitful_[dice_.recent(fruitful_.size())] : Guess{};
  best_ = {from};
  branch_.clear();
  patience_ = patience;
  fork_ = failures_ = frames_without_news_ = frames_without_gain_ = 0;
  for (Number& number : numbers_) number.range.reset();
}

// What mostly falls may be a life, and what mostly rises an opponent's score. What goes both ways may be a
// shot.
LongPlay::Guess LongPlay::guess() {
  std::vector<Change> falls;
  std::vector<Change> rises;
  std::vector<Change> swings;
  for (std::size_t gauge = 0; gauge < numbers_.size(); ++gauge) {
    const auto [fallen, risen] = numbers_[gauge].changes;
    if (fallen + risen == 0 || !numbers_[gauge].last) continue;
    std::vector<Change>& if_not_rising = fallen > 2 * risen ? falls : swings;
    (risen > 2 * fallen ? rises : if_not_rising).push_back({gauge, risen > 2 * fallen});
  }
  const auto one_of = [&](const std::vector<Change>& changes) {
    return changes.empty() ? changes : std::vector{changes[dice_.below(changes.size())]};
  };

  Guess made;
  if (falls.empty() && rises.empty() && swings.empty()) return made;
  switch (dice_.below(9)) {
    case 0: break;
    case 1: made.avoided = rises; break;
    case 2: made.avoided = one_of(rises); break;
    case 3: made.avoided = falls; break;
    case 4: made = {one_of(swings), true}; break;
    case 5: made = {one_of(swings), true, true}; break;
    case 6:
      for (const auto* changes : {&falls, &rises, &swings})
        for (const Change& change : *changes)
          made.avoided.insert(made.avoided.end(), {{change.gauge, false}, {change.gauge, true}});
      break;
    default: made.avoided = one_of(falls.empty() ? rises : falls);
  }
  made.is_made = true;
  return made;
}

void LongPlay::begin_leg(const Look& look) {
  for (Number& number : numbers_) number.last.reset();
  if (!std::exchange(has_made_an_effort_, false) || (held_ == 0 && dice_.one_in(2)))
    held_ = dice_.one_in(2) ? buttons_ & static_cast<std::uint32_t>(dice_.below(UINT32_MAX)) : 0;
  static_cast<void>(accepts(look));
  const auto is_gone = [&](const Change& change) { return !numbers_[change.gauge].last; };
  if (!guess_.is_made || std::ranges::any_of(guess_.avoided, is_gone))
    guess_ = guess();  // as after a title screen
}

bool LongPlay::accepts(const Look& look) {
  has_lost_ = is_repaid_ = false;
  for (const Fact& fact : look.facts)
    if (fact.kind != Fact::Kind::motion && (fact.kind == Fact::Kind::value || fact.steered)) take_in(fact);
  return !has_lost_ || (guess_.unless_repaid && is_repaid_);
}

void LongPlay::take_in(const Fact& fact) {
  if (fact.source >= numbers_.size()) numbers_.resize(fact.source + 1);
  Number& number = numbers_[fact.source];
  const auto [low, high] = number.range.value_or(std::array{fact.value, fact.value});
  if (fact.value < low || fact.value > high) frames_without_gain_ = 0;
  number.range = {std::min(low, fact.value), std::max(high, fact.value)};

  const double before = std::exchange(number.last, fact.value).value_or(fact.value);
  if (!std::islessgreater(fact.value, before)) return;
  if (fact.kind == Fact::Kind::effort) has_made_an_effort_ = true;
  if (fact.kind != Fact::Kind::value) return;
  const Change change{fact.source, fact.value > before};
  ++number.changes[change.rises ? 1 : 0];
  if (std::ranges::count(guess_.avoided, change) > 0) has_lost_ = true;
  if (number.changes[change.rises ? 1 : 0] > 2 * number.changes[change.rises ? 0 : 1]) is_repaid_ = true;
}

void LongPlay::end_leg(std::optional<Spot> end, std::size_t frames, bool had_news) {
  frames_without_news_ = had_news ? 0 : frames_without_news_ + frames;
  frames_without_gain_ = had_news ? 0 : frames_without_gain_ + frames;
  if (had_news && guess_.is_made && (fruitful_.empty() || fruitful_.back() != guess_)) {
    if (fruitful_.size() == most_fruitful) fruitful_.erase(fruitful_.begin());
    fruitful_.push_back(guess_);
  }

  if (!end) {
    back_up();
  } else if (branch_.push_back(*std::move(end)); branch_.back().depth > best_.back().depth) {
    best_.resize(fork_ + 1);
    best_.insert(best_.end(), branch_.begin(), branch_.end());
    fork_ = best_.size() - 1;
    branch_.clear();
    if (failures_ > 0) frames_without_gain_ = 0;
    failures_ -= (failures_ + 3) / 4;
  }
  if (frames_without_gain_ > patience_ || frames_without_news_ > patience_while_it_gains * patience_)
    best_.clear();
}

// The more often it has failed, the earlier the mistake may lie.
void LongPlay::back_up() {
  ++failures_;
  if (branch_.empty() || dice_.one_in(8)) {
    branch_.clear();
    fork_ = best_.size() - std::min(best_.size(), dice_.scale_free(1, 1 + (failures_ / 4)));
  } else if (dice_.one_in(2)) {
    branch_.pop_back();
  }
}

}  // namespace takt::detail::explorer
