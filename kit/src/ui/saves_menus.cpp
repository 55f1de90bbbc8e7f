#include "takt/combinators.hpp"
#include "takt/kit/screens.hpp"
#include "takt/waits.hpp"

namespace takt::kit {
namespace {

Row row_of(const SaveSlot& save, const Text& kind) {
  const auto minutes = static_cast<std::int64_t>(save.played.count() / 60);
  return {save.name.empty() ? kind : Text{"{0}: {1}", kind, Text{std::string_view{save.name}}},
          Text{"{0} min", minutes}};
}

Text slot_label(int number) {
  return number == SaveSlot::autosave ? Text{"Autosave"} : Text{"Slot {0}", number};
}

// The seat stays busy while the disk works.
Task<SaveResult> showing(Ui& ui, Who who, const Menu& menu, Task<SaveResult> work) {
  auto result = co_await any(std::move(work), ui.show(who, menu));
  co_return std::move(std::get<0>(result));
}

}  // namespace

Task<bool> save_menu(Ui& ui, Who who, Saves& saves, std::string name, int slots) {
  Menu menu{"Save"};
  for (int number = 1; number <= slots; ++number) {
    const SaveSlot* save = saves.slot(number);
    menu.rows.push_back(save ? row_of(*save, slot_label(number)) : Row{slot_label(number), "Empty"});
  }
  menu.rows.push_back({"Back"});
  for (;;) {
    const std::optional<std::size_t> row = co_await ui.choose(who, menu);
    if (!row || *row + 1 == menu.rows.size()) co_return false;
    const int number = static_cast<int>(*row) + 1;
    if (saves.slot(number)) {
      Menu question{"Replace this save?", {{"No"}, {"Yes"}}};
      const std::optional<std::size_t> answer = co_await ui.choose(who, question);
      if (answer != 1U) continue;
    }
    const SaveResult result = co_await showing(ui, who, menu, saves.save(number, name));
    if (result.outcome == SaveResult::Outcome::loaded) co_return true;
    const Text news = result.done() ? "The game is saved." : words_for(result.code);
    co_await ui.say(who, {}, news);
    if (result.done()) co_return true;
  }
}

Task<> load_menu(Ui& ui, Who who, Saves& saves) {
  Menu menu{"Load"};
  for (;;) {
    std::vector<int> numbers;
    menu.rows.clear();
    const std::size_t slots = saves.slots().size();
    for (const auto* list : {&saves.slots(), &saves.aside()}) {
      for (const SaveSlot& save : *list) {
        menu.rows.push_back(row_of(save, numbers.size() < slots ? slot_label(save.number) : "Earlier game"));
        numbers.push_back(save.number);
      }
    }
    menu.rows.push_back({"Back"});
    const std::optional<std::size_t> row = co_await ui.choose(who, menu);
    if (!row || *row == numbers.size()) co_return;
    Task<SaveResult> load = *row < slots ? saves.load(numbers[*row]) : saves.load_aside(numbers[*row]);
    const SaveResult result = co_await showing(ui, who, menu, std::move(load));
    if (result.outcome == SaveResult::Outcome::loaded) co_return;
    co_await ui.say(who, {}, words_for(result.code));
  }
}

}  // namespace takt::kit
