#include "files/settings_file.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <set>
#include <system_error>
#include <utility>

#include "files/toml_file.hpp"
#include "files/toml_lines.hpp"
#include "input/control_names.hpp"
#include "takt/detail/base/text.hpp"
#include "takt/detail/saves/files.hpp"

namespace takt::host {
namespace {

// One line holds the controls of one action in one of these: a seat's keys, or the layout of all pads.
constexpr std::array<std::string_view, 5> control_tables{"player1", "player2", "player3", "player4", "pad"};
constexpr std::size_t pad_table = Input::seat_count;

std::size_t table_of(const Binding& binding) {
  return std::holds_alternative<PadButton>(binding.control) ? pad_table : binding.seat;
}

std::string list_of(const Bindings& bindings, Action action, std::size_t table) {
  std::vector<Binding> some;
  for (const Binding& each : bindings.all())
    if (each.action == action && table_of(each) == table) some.push_back(each);
  return "[" + detail::list_names(some, [](const Binding& each) { return toml_string(stored_name(each)); }) +
         "]";
}

std::string number_text(auto value) { return detail::digits_of(value, std::chars_format::fixed); }

// A line that may be another version's, and so is not damaged.
struct UnknownName : Error {
  using Error::Error;
};

// The contents, and not the disk, are at fault.
struct NoSettings : Error {
  using Error::Error;
};

TomlLines lines_of_file(const std::filesystem::path& file) {
  std::error_code error;
  const std::uintmax_t size = file_size(file, error);
  if (!error && size > TomlFile::size_limit)
    throw NoSettings{file.string() + ": larger than the limit of " + std::to_string(TomlFile::size_limit) +
                     " bytes."};
  const bool missing = error == std::errc::no_such_file_or_directory;
  const std::string text = missing ? "" : detail::read_file(file, TomlFile::size_limit);
  try {
    return {text, file.string()};
  } catch (const Error& refusal) {
    throw NoSettings{refusal.what()};
  }
}

class SettingsFile {
 public:
  SettingsFile(const std::filesystem::path& file, const Game& game)
      : stored{game.settings, game.bindings}, lines(lines_of_file(file)), game_(game) {
    for (std::size_t index = 0; index < lines.statements().size(); ++index) {
      const TomlLines::Statement& statement = lines.statements()[index];
      if (!statement.table && !statement.parsed.empty()) damaged.push_back(index);  // as its header is
      try {
        read(statement);
      } catch (const Error& error) {
        stored.problems.push_back(file.string() + ":" + std::to_string(statement.line) + ": " + error.what() +
                                  (statement.header ? " The table is ignored." : " The line is ignored."));
        if (!dynamic_cast<const UnknownName*>(&error)) damaged.push_back(index);
      }
    }
  }

  void change(std::string_view table, std::string_view key, const std::string& value) {
    lines.set(table, key, value, !good_.contains({table, key}));
  }

  StoredSettings stored;
  TomlLines lines;
  std::vector<std::size_t> damaged;  // statements

 private:
  using Place = std::pair<std::string_view, std::string_view>;

  void read(const TomlLines::Statement& statement) {
    if (!statement.trouble.empty()) throw Error{statement.trouble + "."};
    if (statement.parsed.empty() || !statement.table) return;
    const auto entry = statement.parsed.begin();
    const std::string_view key = entry->first.str();
    if (statement.table->empty()) return read_setting(key, entry->second);

    for (std::size_t table = 0; table < control_tables.size(); ++table) {
      if (!detail::same_name(control_tables[table], *statement.table)) continue;
      if (!statement.header) read_controls(action_named(key), table, entry->second);
      return;
    }
    if (statement.header)
      throw UnknownName{"There is no table " + detail::in_quotes(key) +
                        ". The tables are [player1] to [player4], and [pad]."};
  }

  [[nodiscard]] Action action_named(std::string_view name) const {
    try {
      return game_.bindings.action(name);
    } catch (const Error& error) {
      throw UnknownName{error.what()};
    }
  }

  void accept(const Place& place) {
    if (!good_.insert(place).second) throw Error{detail::in_quotes(place.second) + " is given twice."};
  }

  void read_setting(std::string_view key, const toml::node& value) {
    const auto all = game_.settings.all();
    const auto found = std::ranges::find_if(
        all, [&](const AnySetting& each) { return detail::same_name(each.name(), key); });
    if (found != all.end()) {
      const double number = number_of(*found, value);
      accept({"", found->name()});
      stored.settings.set_number(*found, number);
    } else if (detail::same_name(key, "dead_zone")) {
      const Bindings changed =
          Bindings{stored.bindings}.set_dead_zone(static_cast<float>(value.value_or(-1.0)));
      accept({"", "dead_zone"});
      stored.bindings = changed;
    } else {
      throw UnknownName{"There is no setting " + detail::in_quotes(key) + ". The settings are " +
                        detail::list_names(all, [](const AnySetting& each) { return each.name(); }) + "."};
    }
  }

  static double number_of(const AnySetting& setting, const toml::node& value) {
    const std::string name{setting.name()};
    if (setting.kind() == AnySetting::Kind::boolean) {
      if (!value.is_boolean()) throw Error{name + " is true or false."};
      return value.value_or(false) ? 1 : 0;
    }
    const bool whole = setting.kind() == AnySetting::Kind::integer;
    const bool fits = whole ? value.is_integer() : value.is_number();
    const std::optional<double> number = fits ? value.value<double>() : std::nullopt;
    if (number && *number >= setting.low() && *number <= setting.high()) return *number;
    throw Error{name + (whole ? " is a whole number from " : " is a number from ") +
                number_text(setting.low()) + " to " + number_text(setting.high()) + "."};
  }

  void read_controls(Action action, std::size_t table, const toml::node& value) {
    std::vector<Binding> controls;
    const auto add = [&](const toml::node& name) {
      const Binding binding = binding_named(text_of(name, "the name of a key"), action, table % pad_table);
      if (table_of(binding) != table) throw Error{"A pad's buttons go in [pad], and nothing else does."};
      const auto usual = game_.bindings.all();
      if (std::ranges::find(usual, binding.control, &Binding::control) == usual.end())
        check_not_taken(binding.control);
      controls.push_back(binding);
    };
    if (const toml::array* list = value.as_array()) {
      std::ranges::for_each(*list, add);
    } else {
      add(value);
    }
    if (controls.empty() && action.bit() <= Action::pause.bit() &&
        list_of(game_.bindings, action, table) != "[]")
      throw Error{"The menus need a control for " + detail::in_quotes(action.name()) + "."};

    for (const Binding& each : stored.bindings.all())
      if (each.action == action && table_of(each) != table) controls.push_back(each);
    Bindings changed = stored.bindings;
    changed.unbind(action);
    for (const Binding& each : controls) changed.bind(action, each.modifier, each.control, each.seat);
    accept({control_tables[table], action.name()});
    stored.bindings = std::move(changed);
  }

  const Game& game_;
  std::set<Place> good_;
};

// What `load_settings` and `save_settings` last knew of each file. Only that tells what this program has
// changed from what another copy has.
std::mutex known_mutex;
std::map<std::filesystem::path, StoredSettings> known_files;

}  // namespace

StoredSettings read_settings(const std::filesystem::path& file, const Game& game, bool& damaged) {
  try {
    const SettingsFile read{file, game};
    damaged = !read.damaged.empty();
    return read.stored;
  } catch (const Error& error) {
    damaged = dynamic_cast<const NoSettings*>(&error) != nullptr;
    return {game.settings, game.bindings, {error.what() + std::string{" The file is ignored."}}};
  }
}

std::vector<SettingChange> changes_since(const StoredSettings& before, const Game& game,
                                         const Settings& settings, const Bindings& bindings) {
  std::vector<SettingChange> changes;
  for (const AnySetting& setting : game.settings.all()) {
    const double value = settings.number(setting);
    if (value == before.settings.number(setting)) continue;
    const char* const flag = value == 0 ? "false" : "true";
    changes.push_back({"", std::string{setting.name()},
                       setting.kind() == AnySetting::Kind::boolean ? flag : number_text(value)});
  }
  if (bindings.dead_zone() != before.bindings.dead_zone())
    changes.push_back({"", "dead_zone", number_text(bindings.dead_zone())});

  std::set<std::pair<std::size_t, std::string_view>> lists;
  for (const Bindings* side : {&bindings, &before.bindings})
    for (const Binding& each : side->all()) lists.emplace(table_of(each), each.action.name());
  for (const auto& [table, name] : lists) {
    const Action action = game.bindings.action(name);
    std::string list = list_of(bindings, action, table);
    if (list != list_of(before.bindings, action, table))
      changes.push_back({control_tables[table], std::string{name}, std::move(list)});
  }
  return changes;
}

void change_settings(const std::filesystem::path& file, const Game& game,
                     const std::vector<SettingChange>& changes, DamagedLines damaged_lines) {
  const detail::FolderLock lock{absolute(file).parent_path(), std::chrono::milliseconds{500}};
  if (lock.busy())
    throw Error{file.string() + ": cannot be written, as another copy of the game is using it."};
  std::optional<SettingsFile> old;
  try {
    old.emplace(file, game);
  } catch (const NoSettings&) {
    std::error_code error;
    rename(file, detail::unused_name(file, "damaged"), error);
    if (error) throw Error{file.string() + ": cannot be set aside: " + error.message() + "."};
    old.emplace(file, game);
  }

  const std::string before = old->lines.text();
  const bool mends = damaged_lines == DamagedLines::become_comments && !old->damaged.empty();
  for (const std::size_t index : old->damaged)
    if (mends) old->lines.comment_out(index);
  for (const SettingChange& each : changes) old->change(each.table, each.key, each.value);
  if (mends) detail::replace_file(detail::unused_name(file, "damaged"), before);
  if (const std::string text = old->lines.text(); text != before) detail::replace_file(file, text);
}

StoredSettings load_settings(const std::filesystem::path& file, const Game& game) {
  bool damaged = false;
  const std::scoped_lock lock{known_mutex};
  return known_files[file] = read_settings(file, game, damaged);
}

void save_settings(const std::filesystem::path& file, const Game& game, const Settings& settings,
                   const Bindings& bindings) {
  const std::scoped_lock lock{known_mutex};
  const auto known = known_files.find(file);
  bool damaged = false;
  const StoredSettings before =
      known != known_files.end() ? known->second : read_settings(file, game, damaged);
  change_settings(file, game, changes_since(before, game, settings, bindings), DamagedLines::stay);
  known_files[file] = {settings, bindings};
}

}  // namespace takt::host
