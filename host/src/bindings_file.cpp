#include <SDL.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "takt/host/files.hpp"
#include "toml_file.hpp"

namespace takt::host {
namespace {

using detail::in_quotes;
using detail::same_name;

// In the order of their enums.
constexpr std::array<std::string_view, 21> pad_names{"a",
                                                     "b",
                                                     "x",
                                                     "y",
                                                     "back",
                                                     "guide",
                                                     "start",
                                                     "left stick",
                                                     "right stick",
                                                     "left shoulder",
                                                     "right shoulder",
                                                     "up",
                                                     "down",
                                                     "left",
                                                     "right",
                                                     "stick up",
                                                     "stick down",
                                                     "stick left",
                                                     "stick right",
                                                     "left trigger",
                                                     "right trigger"};
constexpr std::array<std::string_view, 3> mouse_names{"left", "middle", "right"};

// Where `takt::Key` and habit differ from SDL's names.
constexpr std::array<std::pair<std::string_view, Key>, 13> key_aliases{{{"enter", Key::enter},
                                                                        {"esc", Key::escape},
                                                                        {"minus", Key::minus},
                                                                        {"equals", Key::equals},
                                                                        {"left bracket", Key::left_bracket},
                                                                        {"right bracket", Key::right_bracket},
                                                                        {"backslash", Key::backslash},
                                                                        {"semicolon", Key::semicolon},
                                                                        {"apostrophe", Key::apostrophe},
                                                                        {"grave", Key::grave},
                                                                        {"comma", Key::comma},
                                                                        {"period", Key::period},
                                                                        {"slash", Key::slash}}};

template <class Enum>
Enum button_named(const auto& names, std::string_view name, const std::string& device) {
  const auto found =
      std::ranges::find_if(names, [&](std::string_view each) { return same_name(each, name); });
  if (found != names.end()) return static_cast<Enum>(found - names.begin());
  throw Error{"A " + device + " has no button " + in_quotes(name) + ". Its buttons are " +
              detail::list_names(names, std::identity{}) + "."};
}

DeviceButton control_named(std::string name) {
  std::ranges::replace(name, '_', ' ');
  name.erase(std::ranges::unique(name, [](char a, char b) { return a == ' ' && b == ' '; }).begin(),
             name.end());
  const auto drop = [&](std::string_view prefix) {
    const bool found = same_name(std::string_view{name}.substr(0, prefix.size()), prefix);
    if (found) name.erase(0, prefix.size());
    return found;
  };
  if (drop("pad ")) return button_named<PadButton>(pad_names, name, "pad");
  if (drop("mouse ")) return button_named<MouseButton>(mouse_names, name, "mouse");

  drop("digit ");
  for (const auto& [alias, key] : key_aliases)
    if (same_name(alias, name)) return key;
  const SDL_Scancode code = SDL_GetScancodeFromName(name.c_str());
  if (code == SDL_SCANCODE_BACKSPACE || code == SDL_SCANCODE_F1)
    throw Error{"Backspace rewinds and F1 inspects. Choose another key."};
  if (code != SDL_SCANCODE_UNKNOWN) return static_cast<Key>(code);
  throw Error{"There is no key " + in_quotes(name) +
              R"(. Write a name such as "w", "space", "left shift", "pad a" or "mouse left".)"};
}

class BindingsReader {
 public:
  BindingsReader(const TomlFile& file, Bindings& bindings) : file_(file), bindings_(bindings) {}

  void read(const toml::table& table, std::size_t seat) {
    for (const auto& entry : table)
      file_.at(entry.first, [&] { read_entry(entry.first.str(), entry.second, seat); });
  }

 private:
  void read_entry(std::string_view key, const toml::node& value, std::size_t seat) {
    const bool top = file_.root().get(key) == &value;
    if (value.is_table()) {
      for (std::size_t each = 0; top && each < Input::seat_count; ++each)
        if (same_name(key, "player" + std::to_string(each + 1))) return read(*value.as_table(), each);
      throw Error{"There is no table " + in_quotes(key) + ". The tables are [player1] to [player4]."};
    }
    if (!same_name(key, "dead_zone")) return read_action(bindings_.action(key), value, seat);
    if (!top || !value.is_number()) throw Error{"dead_zone is a number, and stands before the first table."};
    bindings_.set_dead_zone(static_cast<float>(value.value_or(-1.0)));
  }

  void read_action(Action action, const toml::node& value, std::size_t seat) {
    if (std::ranges::find(named_, std::pair{action, seat}) != named_.end())
      throw Error{"The action " + in_quotes(action.name()) +
                  " is given twice for this player. Use one list."};
    if (std::ranges::find(named_, action, &std::pair<Action, std::size_t>::first) == named_.end())
      bindings_.unbind(action);
    named_.emplace_back(action, seat);

    const auto bind = [&](const toml::node& name) {
      file_.at(name,
               [&] { bindings_.bind(action, control_named(text_of(name, "the name of a key")), seat); });
    };
    if (!value.is_array()) return bind(value);
    std::ranges::for_each(*value.as_array(), bind);
  }

  const TomlFile& file_;
  Bindings& bindings_;
  std::vector<std::pair<Action, std::size_t>> named_;
};

}  // namespace

Bindings load_bindings(const std::filesystem::path& file, Bindings defaults) {
  const TomlFile parsed{file};
  BindingsReader{parsed, defaults}.read(parsed.root(), 0);
  return defaults;
}

}  // namespace takt::host
