#include "explorer/improviser.hpp"

#include <algorithm>
#include <bit>
#include <string_view>

#include "takt/input.hpp"

namespace takt::detail::explorer {
namespace {

constexpr std::uint32_t directions =
    Action::up.bit() | Action::down.bit() | Action::left.bit() | Action::right.bit();
constexpr int full_tilt = 32767;

}  // namespace

Improviser::Improviser(const Repertoire& repertoire, Dice& dice) : repertoire_(repertoire), dice_(dice) {
  known_[0] = true;
  known_[channel::pointer] = repertoire.clicks;
}

void Improviser::begin(const Move& held, bool steady) {
  choose_style();
  repeats_ = dice_.one_in(2);
  eagerness_ = 1 + dice_.below(3);
  text_length_ = dice_.scale_free(2, 64);
  resting_ = dice_.one_in(2);

  // Some ways are found only by leaving an action alone.
  actions_ = repertoire_.actions;
  if (steady || !dice_.one_in(manner_ == Manner::taps ? 6 : 32)) actions_ &= ~Action::pause.bit();
  if (dice_.one_in(2))
    for (std::size_t dropped = 1 + dice_.below(3); dropped > 0; --dropped) actions_ &= ~any_of(actions_);

  move_ = held;
  move_[channel::text] = 0;
  channels_ = known_;
  for (std::size_t which = 1; which < channel::text; ++which) {
    if (!dice_.one_in(4)) continue;
    channels_[which] = false;
    if (which != channel::pointer) move_[which] = 0;
  }
}

// A style that has lately found few new states is mostly drawn again.
void Improviser::choose_style() {
  const auto rate = [](const Yield& yield) { return 65536 * yield.found / (yield.tried + 16); };
  const std::size_t best = rate(std::ranges::max(yields_, {}, rate));
  do {
    manner_ = static_cast<Manner>(dice_.below(3));
    hold_ = manner_ == Manner::taps && dice_.one_in(2) ? 1 : dice_.scale_free(4, 96);
  } while (dice_.below(best + 1) > rate(yield()) && !dice_.one_in(12));
}

Improviser::Yield& Improviser::yield() {
  const auto tempo = static_cast<std::size_t>(std::bit_width(hold_)) / 2;
  return yields_[(tempos * static_cast<std::size_t>(manner_)) + tempo];
}

void Improviser::learn(bool found_new) {
  Yield& own = yield();
  if (found_new) ++own.found;
  if (++own.tried == 4096) own = {own.found / 2, own.tried / 2};
}

Gesture Improviser::next(std::optional<std::size_t> typist) {
  if (typist) {
    Move typed{};
    typed[channel::text] = any_character() | static_cast<std::uint32_t>(*typist << 16U);
    return {typed, 1};
  }
  resting_ = manner_ == Manner::taps && !resting_;
  for (std::size_t which = 0; which < channel::text; ++which) {
    if (!channels_[which]) continue;
    if (repertoire_.choices > 0) {
      move_[which] = next_choice();
    } else if (which < channel::seats) {
      move_[which] = next_actions(move_[which]);
    } else if (!resting_ && (manner_ != Manner::changes || dice_.one_in(2))) {
      move_[which] = next_value(which);
    }
  }
  return {move_, 1 + dice_.below(hold_)};
}

std::uint32_t Improviser::next_actions(std::uint32_t held) {
  if (manner_ == Manner::taps) {
    if (resting_) return 0;
    if ((tapped_ & actions_) == 0 || !repeats_ || dice_.one_in(4)) tapped_ = any_of(actions_);
    return tapped_;
  }
  const std::uint32_t buttons = actions_ & ~directions;
  if (manner_ == Manner::changes) {
    held &= actions_;
    return buttons == 0 || dice_.one_in(3) ? (held & buttons) | any_direction() : held ^ any_of(buttons);
  }
  held = any_direction();
  for (std::uint32_t rest = buttons; rest != 0; rest &= rest - 1)
    if (dice_.below(4) < eagerness_) held |= 1U << std::countr_zero(rest);
  return held;
}

std::uint32_t Improviser::next_choice() {
  return resting_ ? 0 : static_cast<std::uint32_t>(dice_.below(repertoire_.choices));
}

std::uint32_t Improviser::next_value(std::size_t which) {
  const auto between = [&](int low, int high) {
    return low + static_cast<int>(dice_.below(static_cast<std::size_t>(high - low) + 1));
  };
  const auto pair = [](auto draw) {
    const int x = draw();
    return pair_of(x, draw());
  };
  switch (which) {
    case channel::triggers:
      return pair([&] { return dice_.one_in(3) ? between(0, full_tilt) : between(0, 1) * full_tilt; });
    case channel::pointer: {
      const auto along = [&](float size) {
        return between(0, static_cast<int>(std::clamp(size, 1.0F, 32767.0F)));
      };
      const int x = along(repertoire_.canvas.x);
      return pair_of(x, along(repertoire_.canvas.y));
    }
    case channel::motion: return pair([&] { return between(-20, 20); });
    case channel::wheel: return pair([&] { return between(-1, 1); });
    default:
      return pair(
          [&] { return dice_.one_in(3) ? between(-full_tilt, full_tilt) : between(-1, 1) * full_tilt; });
  }
}

Gesture Improviser::next_trying(std::size_t which) {
  Gesture gesture = next(std::nullopt);
  Move& move = gesture.move;
  gesture.frames = std::min<std::size_t>(gesture.frames, 8);
  if (which < channel::seats) {
    move[which] = std::exchange(move[0], 0);
  } else if (which == channel::left_stick) {
    const int tilt = dice_.one_in(2) ? full_tilt : -full_tilt;
    move[which] = dice_.one_in(2) ? pair_of(tilt, 0) : pair_of(0, tilt);
    for (std::size_t seat = 0; seat < channel::seats; ++seat) move[seat] &= ~directions;
  } else {
    move[which] = next_value(which);
  }
  return gesture;
}

Move Improviser::on_keys(Move move, std::size_t which) const {
  const std::uint32_t value = std::exchange(move[which], 0);
  if (which < channel::seats) move[0] |= value;
  if (which != channel::left_stick) return move;
  const auto lean = [&](int tilt, Action low, Action high) {
    if (std::abs(tilt) > full_tilt / 2) move[0] |= (tilt < 0 ? low : high).bit() & repertoire_.actions;
  };
  lean(x_of(value), Action::left, Action::right);
  lean(y_of(value), Action::up, Action::down);
  return move;
}

// Now and then opposite ones, as a keyboard allows.
std::uint32_t Improviser::any_direction() {
  const auto along = [&](Action low, Action high) -> std::uint32_t {
    if (dice_.one_in(64)) return low.bit() | high.bit();
    return std::array{0U, low.bit(), high.bit()}[dice_.below(3)];
  };
  const std::uint32_t across = along(Action::left, Action::right);
  return (across | along(Action::up, Action::down)) & actions_;
}

std::uint32_t Improviser::any_of(std::uint32_t actions) {
  if (actions == 0) return 0;
  for (std::size_t skipped = dice_.below(static_cast<std::size_t>(std::popcount(actions))); skipped > 0;
       --skipped)
    actions &= actions - 1;
  return 1U << std::countr_zero(actions);
}

// Up to two bytes of UTF-8, the first lowest.
std::uint32_t Improviser::any_character() {
  if (dice_.one_in(text_length_)) return dice_.one_in(4) ? '\x1b' : '\n';
  if (dice_.one_in(8)) return '\b';
  if (dice_.one_in(32)) return 0xa9c3;  // é
  constexpr std::string_view common = "abcdefghijklmnopqrstuvwxyz0123456789 ";
  if (dice_.one_in(3)) return static_cast<std::uint32_t>(' ' + dice_.below('~' - ' ' + 1));
  return static_cast<std::uint32_t>(common[dice_.below(common.size())]);
}

}  // namespace takt::detail::explorer
