#include "explorer/subjects/moves.hpp"

#include <algorithm>

namespace takt::detail::explorer {

Input input_of(const Move& move, const Input& lasting) {
  Input input = lasting;
  for (std::size_t seat = 0; seat < channel::seats; ++seat) input.seats[seat].held = move[seat];
  for (std::size_t pair = 0; pair < 3; ++pair) {
    input.seats[0].axes[2 * pair] = x_of(move[channel::left_stick + pair]);
    input.seats[0].axes[(2 * pair) + 1] = y_of(move[channel::left_stick + pair]);
  }
  input.seats[0].mouse = {.x = x_of(move[channel::pointer]),
                          .y = y_of(move[channel::pointer]),
                          .moved_x = x_of(move[channel::motion]),
                          .moved_y = y_of(move[channel::motion]),
                          .wheel_y = y_of(move[channel::wheel]),
                          .wheel_x = x_of(move[channel::wheel])};
  const std::uint32_t typed = move[channel::text];
  input.seats[typed >> 16U].text = {static_cast<char>(typed & 0xffU),
                                    static_cast<char>((typed >> 8U) & 0xffU)};
  return input;
}

Input lasting_input_of(const Replay& past) {
  Input lasting;
  if (past.inputs.last_frame() == past.inputs.first_frame()) return lasting;
  const Input last = past.inputs.input(past.inputs.last_frame());
  for (std::size_t seat = 0; seat < Input::seat_count; ++seat)
    lasting.seats[seat] = {.settings = last.seats[seat].settings, .absent = last.seats[seat].absent};
  return lasting;
}

Replay replay_of(const Path& path, Replay past) {
  const Input lasting = lasting_input_of(past);
  for (const Tick& tick : path) past.inputs.push(input_of(tick.move, lasting), tick.deliveries());
  return past;
}

Path path_of(const Replay& replay, std::int64_t frame) {
  Path path;
  for (frame = std::max(frame, replay.inputs.first_frame()); frame++ < replay.inputs.last_frame();) {
    const Input input = replay.inputs.input(frame);
    Tick& tick = path.emplace_back();
    for (std::size_t seat = 0; seat < channel::seats; ++seat) {
      const SeatInput& own = input.seats[seat];
      tick.move[seat] = own.held | own.bounced;
      const auto byte = [&](std::size_t at) {
        return std::uint32_t{static_cast<unsigned char>(own.text[at])};
      };
      if (byte(0) != 0)
        tick.move[channel::text] = byte(0) | (byte(1) << 8U) | static_cast<std::uint32_t>(seat << 16U);
    }
    const SeatInput& first = input.seats[0];
    for (std::size_t pair = 0; pair < 3; ++pair)
      tick.move[channel::left_stick + pair] = pair_of(first.axes[2 * pair], first.axes[(2 * pair) + 1]);
    tick.move[channel::pointer] = pair_of(first.mouse.x, first.mouse.y);
    tick.move[channel::motion] = pair_of(first.mouse.moved_x, first.mouse.moved_y);
    tick.move[channel::wheel] = pair_of(first.mouse.wheel_x, first.mouse.wheel_y);
    if (const Deliveries arrived = replay.inputs.deliveries(frame); !arrived.empty())
      tick.arrived = std::make_shared<const std::vector<Delivery>>(arrived.begin(), arrived.end());
  }
  return path;
}

}  // namespace takt::detail::explorer
