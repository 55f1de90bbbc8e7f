#include <cmath>

#include "takt/combinators.hpp"
#include "takt/kit/screens.hpp"

namespace takt::kit {
namespace {

/// The rows, and what each does to the seat that chooses it.
struct OptionRows {
  using Change = std::function<void(Seat&, int direction)>;

  void add(const Text& label, std::function<Text(const Seat&)> value, Change change) {
    menu.rows.push_back({.label = label, .own_value = std::move(value), .adjusts = true});
    changes.push_back(std::move(change));
  }

  void add_volume(const Text& label, Setting<float> volume) {
    add(
        label, [volume](const Seat& seat) { return Text{"{0}%", std::lround(seat.setting(volume) * 100)}; },
        [volume](Seat& seat, int direction) {
          seat.set(volume, seat.setting(volume) + (static_cast<float>(direction) / 10));
        });
  }

  void add_switch(const Text& label, Setting<bool> flag) {
    add(
        label, [flag](const Seat& seat) { return Text{seat.setting(flag) ? "On" : "Off"}; },
        [flag](Seat& seat, int /*direction*/) { seat.set(flag, !seat.setting(flag)); });
  }

  void add_languages(const Words& words) {
    const auto count = static_cast<int>(words.languages.size());
    add(
        "Language", [&words](const Seat& seat) { return Text::verbatim(words.of(seat).title); },
        [count](Seat& seat, int direction) {
          seat.set(language_setting, (seat.setting(language_setting) + direction + count) % count);
        });
  }

  Menu menu{"Options"};
  std::vector<Change> changes;
};

}  // namespace

Task<> options_menu(Ui& ui, Who who, OptionsMenu options) {
  OptionRows rows;
  Menu& menu = rows.menu;
  if (options.words && options.words->languages.size() > 1) rows.add_languages(*options.words);
  rows.add_volume("Music", setting::music_volume);
  rows.add_volume("Effects", setting::effects_volume);
  rows.add_switch("Fullscreen", setting::fullscreen);
  for (const auto& [label, flag] : options.switches) rows.add_switch(label, flag);
  for (const auto& [label, action] : options.actions)
    menu.rows.push_back({.label = label, .own_value = [own = action](const Seat& seat) {
                           return Text::verbatim(seat.control_name(own));
                         }});
  if (!options.actions.empty()) menu.rows.push_back({"Reset all controls"});
  menu.rows.push_back({"Back"});

  for (;;) {
    const std::optional<std::size_t> row = co_await ui.choose(who, menu);
    if (!row || *row + 1 == menu.rows.size()) co_return;
    Seat& seat = who.acting();
    if (*row < rows.changes.size()) {
      rows.changes[*row](seat, menu.direction);
    } else if (const std::size_t index = *row - rows.changes.size(); index == options.actions.size()) {
      seat.reset_bindings();
    } else {
      const Menu prompt{options.actions[index].first, {}, "Press a key or a button."};
      const auto result =
          co_await any(seat.rebind(options.actions[index].second), ui.show(who, prompt), wait(Seconds{5}));
      if (result.index() != 0) continue;
      const Rebinding& rebinding = std::get<0>(result);
      if (rebinding.outcome == Rebinding::Outcome::refused)
        co_await ui.say(who, {}, "That one is needed for something else.");
      if (rebinding.outcome == Rebinding::Outcome::bound && rebinding.conflicts != 0)
        co_await ui.say(who, {}, "That one no longer does what it did before.");
    }
  }
}

}  // namespace takt::kit
