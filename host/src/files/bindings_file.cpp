#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "files/toml_file.hpp"
#include "input/control_names.hpp"
#include "takt/host/files.hpp"

namespace takt::host {
namespace {

using detail::in_quotes;
using detail::same_name;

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
      file_.at(name, [&] {
        const Binding binding = binding_named(text_of(name, "the name of a key"), action, seat);
        check_not_taken(binding.control);
        bindings_.bind(action, binding.modifier, binding.control, seat);
      });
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
