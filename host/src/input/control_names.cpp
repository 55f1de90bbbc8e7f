#include "input/control_names.hpp"

#include <SDL.h>

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "takt/detail/base/text.hpp"

namespace takt::host {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

// clang-format off
// Where `takt::Key` and habit differ from the names that Takt and SDL give.
constexpr auto other_names = std::to_array<Spelling>({
    {"esc", "escape"}, {"spacebar", "space"}, {"minus", "-"}, {"equals", "="}, {"leftbracket", "["},
    {"rightbracket", "]"}, {"backslash", "\\"}, {"semicolon", ";"}, {"apostrophe", "'"}, {"grave", "`"},
    {"comma", ","}, {"period", "."}, {"slash", "/"}, {"pgup", "pageup"}, {"pgdn", "pagedown"},
    {"del", "delete"}, {"ins", "insert"}, {"caps", "capslock"}, {"shift", "leftshift"}, {"ctrl", "leftctrl"},
    {"alt", "leftalt"}, {"altgr", "rightalt"}, {"lshift", "leftshift"}, {"rshift", "rightshift"},
    {"lctrl", "leftctrl"}, {"rctrl", "rightctrl"}, {"lalt", "leftalt"}, {"ralt", "rightalt"},
    {"keypadplus", "keypad+"}, {"keypadminus", "keypad-"}, {"mouse4", "mouseback"},
    {"mouse5", "mouseforward"}, {"mousex1", "mouseback"}, {"mousex2", "mouseforward"},
    {"mouseside1", "mouseback"}, {"mouseside2", "mouseforward"}, {"padselect", "padback"},
    {"padlb", "padleftshoulder"}, {"padrb", "padrightshoulder"}, {"padlt", "padlefttrigger"},
    {"padrt", "padrighttrigger"}});

// The same for parts of a name.
constexpr auto other_words = std::to_array<Spelling>({
    {"digit", ""}, {"arrow", ""}, {"control", "ctrl"}, {"numpad", "keypad"}, {"paddpad", "pad"},
    {"padleftstick", "padstick"}, {"mousescroll", "mousewheel"}, {"mousebutton", "mouse"}});
// clang-format on

std::string in_small_letters(std::string text) {
  for (char& c : text)
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  return text;
}

// "Page Up", "page_up" and "page-up" are one name, but "keypad -" keeps its last word.
std::string squeezed(std::string name) {
  std::erase_if(name, [](char c) { return c == ' ' || c == '\t' || c == '_'; });
  if (!name.empty()) name.erase(std::remove(name.begin(), name.end() - 1, '-'), name.end() - 1);
  return in_small_letters(std::move(name));
}

// A control has SDL's number, whether or not its enumeration names it.
template <class Control>
Control numbered(int code) {
  return static_cast<Control>(code);  // NOLINT(clang-analyzer-optin.core.EnumCastOutOfRange)
}

template <class Button>
std::vector<Button> buttons_up_to(Button last) {
  std::vector<Button> all;
  for (int code = 0; code <= static_cast<int>(last); ++code) all.push_back(numbered<Button>(code));
  return all;
}

std::string sdl_name(Key key) { return SDL_GetScancodeName(numbered<SDL_Scancode>(static_cast<int>(key))); }

const DeviceButton* find_control(std::string name) {
  static const auto known = [] {
    std::map<std::string, DeviceButton, std::less<>> names;
    for (int code = 1; code < SDL_NUM_SCANCODES; ++code) {
      const auto key = numbered<Key>(code);
      for (const std::string& each : {name_of(key), sdl_name(key)}) names.emplace(squeezed(each), key);
    }
    names.erase("");
    for (const PadButton each : buttons_up_to(PadButton::touchpad))
      names.emplace(squeezed(name_of(each)), each);
    for (const MouseButton each : buttons_up_to(MouseButton::wheel_right))
      names.emplace(squeezed(name_of(each)), each);
    return names;
  }();
  if (!known.contains(name)) {
    if (name.starts_with("wheel")) name.insert(0, "mouse");
    for (const auto& [word, usual] : other_words)
      if (const std::size_t at = name.find(word); at != std::string::npos)
        name.replace(at, word.size(), usual);
    for (const auto& [other, usual] : other_names)
      if (name == other) name = usual;
  }
  const auto found = known.find(name);
  return found == known.end() ? nullptr : &found->second;
}

template <class Button>
Error no_such_button(const std::string& device, std::string_view name, Button last) {
  const auto short_name = [&](Button each) {
    return in_small_letters(name_of(each)).substr(device.size() + 1);
  };
  return Error{"A " + device + " has no button " + detail::in_quotes(name) + ". Its buttons are " +
               detail::list_names(buttons_up_to(last), short_name) + "."};
}

}  // namespace

Binding binding_named(std::string_view name, Action action, std::size_t seat) {
  std::string rest = squeezed(std::string{name});
  Modifier modifier = Modifier::none;
  using Prefix = std::pair<std::string_view, Modifier>;
  for (const auto& [prefix, meant] : {Prefix{"ctrl+", Modifier::ctrl}, Prefix{"control+", Modifier::ctrl},
                                      Prefix{"shift+", Modifier::shift}, Prefix{"alt+", Modifier::alt}}) {
    if (modifier != Modifier::none || !rest.starts_with(prefix)) continue;
    modifier = meant;
    rest.erase(0, prefix.size());
  }

  if (const DeviceButton* control = find_control(rest)) return {action, *control, seat, modifier};
  if (rest.starts_with("pad")) throw no_such_button("pad", name, PadButton::touchpad);
  if (rest.starts_with("mouse")) throw no_such_button("mouse", name, MouseButton::wheel_right);
  throw Error{"There is no key " + detail::in_quotes(name) +
              R"(. Write a name such as "w", "page up", "ctrl+s", "pad a" or "mouse left".)"};
}

std::string stored_name(const Binding& binding) {
  // SDL has names for the keys that Takt only numbers, but it gives some of those to two keys.
  return in_small_letters(name_of(binding, [](Key key) {
    const DeviceButton* read_back = find_control(squeezed(sdl_name(key)));
    const bool better = name_of(key).starts_with("Key ") && read_back && *read_back == DeviceButton{key};
    return better ? sdl_name(key) : std::string{};
  }));
}

std::string name_in_layout(Key key) {
  const SDL_Keycode code = SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(key));
  if (code > ' ' && code != SDLK_DELETE && (code & SDLK_SCANCODE_MASK) == 0) return SDL_GetKeyName(code);
  return name_of(key).starts_with("Key ") ? sdl_name(key) : std::string{};
}

void check_not_taken(DeviceButton control) {
  for (const Key key : host_keys)
    if (control == DeviceButton{key}) throw Error{"Backspace rewinds and F1 inspects. Choose another key."};
}

}  // namespace takt::host
