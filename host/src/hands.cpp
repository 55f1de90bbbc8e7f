#include "hands.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>

namespace takt::host {
namespace {

// A stick that drifts is nobody's doing.
bool acts(const SeatInput& before, const SeatInput& now) noexcept {
  constexpr int half_way = 16'000;
  for (std::size_t axis = 0; axis < now.axes.size(); ++axis)
    if (std::abs(now.axes[axis]) > half_way && std::abs(before.axes[axis]) <= half_way) return true;
  return (now.held & ~before.held) != 0 || now.bounced != 0 || now.text[0] != '\0' ||
         now.rebinding.outcome != Rebinding::Outcome::none;
}

bool any_acts(const Input& before, const Input& now) noexcept {
  return !std::ranges::equal(before.seats, now.seats, std::not_fn(acts));
}

}  // namespace

// A window that opens under the pointer sees it move once or twice.
void Hands::follow(const Input& live, const Input& scripted) noexcept {
  constexpr int moves_of_a_player = 30;
  if (!by_hand_ && (live.mouse.moved_x != 0 || live.mouse.moved_y != 0)) ++mouse_moves_;
  if (any_acts(live_, live) || mouse_moves_ >= moves_of_a_player) by_hand_ = true;
  if (scripted != scripted_.repeated()) {
    by_hand_ = false;
    mouse_moves_ = 0;
  }
  live_ = live;
  scripted_ = scripted;
}

bool acted_last(const InputLog<Input>& inputs, std::size_t seat) {
  constexpr std::int64_t longest_look_back = 600;
  const std::int64_t first = std::max(inputs.first_frame() + 1, inputs.last_frame() - longest_look_back);
  for (std::int64_t frame = inputs.last_frame(); frame >= first; --frame) {
    const Input before = frame > inputs.first_frame() + 1 ? inputs.input(frame - 1) : Input{};
    const Input& now = inputs.input(frame);
    if (any_acts(before, now)) return acts(before.seats[seat], now.seats[seat]);
  }
  return false;
}

}  // namespace takt::host
