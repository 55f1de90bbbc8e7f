#include "takt/explorer/to_script.hpp"

#include <locale>
#include <map>
#include <sstream>

#include "input/typing.hpp"
#include "takt/script.hpp"

namespace takt {
namespace {

std::string typed_in_quotes(const SeatInput& input) {
  constexpr std::string_view escaped = "\b\n\x1b\"\\";
  std::string text = "\"";
  for (const char c : input.text) {
    if (c == '\0') break;
    const std::size_t escape = escaped.find(c);
    text += escape == std::string_view::npos ? std::string{c} : std::string{'\\', R"(bne"\)"[escape]};
  }
  return text + '"';
}

std::string as_fraction(std::int16_t tilt) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text << tilt / 32767.0;
  return text.str();
}

// The script is read back, so that what it cannot say is never dropped unnoticed.
void check_says_all(const Script& script, const InputLog<Input>& inputs) {
  for (std::int64_t frame = inputs.first_frame() + 1; frame <= inputs.last_frame(); ++frame) {
    if (script.at(frame) == inputs.input(frame) && inputs.deliveries(frame).empty()) continue;
    detail::fail("Frame " + std::to_string(frame) +
                 " has input that a script cannot say, such as a setting, a load or a result from the inbox. "
                 "Keep the replay.");
  }
}

}  // namespace

std::string to_script(const Replay& replay, const Bindings& bindings) {
  if (replay.header.start) detail::fail("A script cannot start from a checkpoint. Keep the replay.");
  std::map<std::uint32_t, std::string_view> names{{Action::up.bit(), Action::up.name()}};
  for (const Binding& binding : bindings.all()) names.emplace(binding.action.bit(), binding.action.name());

  std::string text = "# Play it with --seed " + std::to_string(replay.header.seed) + "\n";
  const std::int64_t last = replay.inputs.last_frame();
  Input before;
  for (std::int64_t frame = 1; frame <= last; ++frame) {
    const Input now = replay.inputs.input(frame);
    const std::size_t size = text.size();
    for (std::size_t seat = 0; seat < Input::seat_count; ++seat) {
      const SeatInput& input = now.seats[seat];
      const SeatInput& earlier = before.seats[seat];
      const auto say = [&](std::string_view verb, std::string_view object) {
        text += std::to_string(frame) + (seat == 0 ? " " : " seat " + std::to_string(seat) + ' ');
        text.append(verb).append(" ").append(object) += '\n';
      };
      for (const auto& [bit, name] : names) {
        bool down = (earlier.held & bit) != 0;
        const int flips =
            ((input.bounced & bit) != 0 ? 2 : 0) + (((input.held ^ earlier.held) & bit) != 0 ? 1 : 0);
        for (int flip = 0; flip < flips; ++flip, down = !down) say(down ? "release" : "press", name);
      }
      if (input.text[0] != '\0') say("type", typed_in_quotes(input));
      for (std::size_t axis = 0; axis < input.axes.size(); ++axis)
        if (input.axes[axis] != earlier.axes[axis])
          say(detail::axis_names[axis], as_fraction(input.axes[axis]));

      const MouseInput& mouse = input.mouse;
      const auto pair = [](int x, int y) { return std::to_string(x) + ' ' + std::to_string(y); };
      if (mouse.repeated() != earlier.mouse.repeated()) say("point", pair(mouse.x, mouse.y));
      if (mouse.moved_x != 0 || mouse.moved_y != 0) say("move", pair(mouse.moved_x, mouse.moved_y));
      if (mouse.wheel_x != 0 || mouse.wheel_y != 0) say("scroll", pair(mouse.wheel_x, mouse.wheel_y));
    }
    if (frame == last && text.size() == size) {
      const bool down = (now.seats[0].held & Action::up.bit()) != 0;
      text += std::to_string(frame) + (down ? " press" : " release") +
              " up  # changes nothing, but marks the end\n";
    }
    before = now;
  }
  check_says_all(Script{text, bindings}, replay.inputs);
  return text;
}

}  // namespace takt
