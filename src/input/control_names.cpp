#include <string>
#include <utility>

#include "takt/bindings.hpp"

namespace takt {
namespace {

// The name at `index` in a list with bars between, or nothing.
std::string nth_name(std::string_view names, int index) {
  for (; index > 0 && !names.empty(); --index) names.remove_prefix(names.find('|') + 1);
  return std::string{names.substr(0, names.find('|'))};
}

std::string or_number(std::string name, const char* device, int number) {
  return name.empty() ? device + std::to_string(number) : std::move(name);
}

std::string us_name(Key key) {
  const int code = static_cast<int>(key);
  const auto from = [&](Key first) { return code - static_cast<int>(first); };
  if (key >= Key::a && key <= Key::z) return {static_cast<char>('A' + from(Key::a))};
  std::string name;
  if (key >= Key::left_ctrl) {
    name = nth_name("Left Ctrl|Left Shift|Left Alt||Right Ctrl|Right Shift|Right Alt|", from(Key::left_ctrl));
  } else if (key >= Key::digit_1) {
    name = nth_name(
        "1|2|3|4|5|6|7|8|9|0|Enter|Escape|Backspace|Tab|Space|-|=|[|]|\\||;|'|`|,|.|/|Caps Lock|"
        "F1|F2|F3|F4|F5|F6|F7|F8|F9|F10|F11|F12|Print Screen|Scroll Lock|Pause|Insert|Home|Page "
        "Up|Delete|End|"
        "Page Down|Right|Left|Down|Up|Num Lock|Keypad /|Keypad *|Keypad -|Keypad +|Keypad Enter|",
        from(Key::digit_1));
  }
  return or_number(name, "Key ", code);
}

std::string us_name(PadButton button) {
  const int code = static_cast<int>(button);
  return "Pad " +
         or_number(nth_name("A|B|X|Y|Back|Guide|Start|Left Stick|Right Stick|Left Shoulder|Right Shoulder|"
                            "Up|Down|Left|Right|Stick Up|Stick Down|Stick Left|Stick Right|"
                            "Left Trigger|Right Trigger|"
                            "Right Stick Up|Right Stick Down|Right Stick Left|Right Stick Right|"
                            "Share|Paddle 1|Paddle 2|Paddle 3|Paddle 4|Touchpad|",
                            code),
                   "", code);
}

std::string us_name(MouseButton button) {
  const int code = static_cast<int>(button);
  return "Mouse " +
         or_number(
             nth_name("Left|Middle|Right|Back|Forward|Wheel Up|Wheel Down|Wheel Left|Wheel Right|", code), "",
             code);
}

}  // namespace

std::string name_of(DeviceButton control) {
  return std::visit([](auto each) { return us_name(each); }, control);
}

std::string name_of(const Binding& binding, const KeyNamer& layout) {
  const Key* key = std::get_if<Key>(&binding.control);
  const std::string local = key && layout ? layout(*key) : std::string{};
  return nth_name("|Ctrl+|Shift+|Alt+|", static_cast<int>(binding.modifier)) +
         (local.empty() ? name_of(binding.control) : local);
}

}  // namespace takt
