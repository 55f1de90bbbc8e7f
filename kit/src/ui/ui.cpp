#include "takt/kit/ui.hpp"

#include <algorithm>

#include "takt/combinators.hpp"
#include "takt/waits.hpp"
#include "ui/panel.hpp"

namespace takt::kit {
namespace {

/// Turns two actions that are held into steps, as a keyboard repeats a key.
class Repeater {
 public:
  [[nodiscard]] int steps(const Seat& seat, Action less, Action more) {
    constexpr double first_pause = 0.4;
    constexpr double pause = 0.09;
    const int pressed = (seat[more].pressed() ? 1 : 0) - (seat[less].pressed() ? 1 : 0);
    if (pressed != 0) {
      wait_ = first_pause;
      return direction_ = pressed;
    }
    if (!seat[direction_ > 0 ? more : less].held()) direction_ = 0;
    wait_ -= dt();
    if (direction_ == 0 || wait_ > 0) return 0;
    wait_ = pause;
    return direction_;
  }

 private:
  int direction_ = 0;
  double wait_ = 0;
};

bool goes_on(const Seat& seat) {
  return seat[Action::confirm].pressed() || seat[Action::pause].pressed() || seat.mouse().clicks > 0;
}

// Awaiting a press uses it up, so the caller's next wait takes a fresh one.
Task<> use_presses(Seat& seat) {
  for (const Action* action : {&Action::confirm, &Action::pause}) {
    static_cast<void>(seat[*action].consume_press(1));
    if (seat[*action].pressed()) co_await seat[*action].pressed();
  }
}

Task<std::optional<std::size_t>> choose_in_own(Ui& ui, Who who, Menu menu) {
  co_return co_await ui.choose(who, menu);
}

}  // namespace

Ui::Panel::Panel(Ui& owner, Who who, const Menu& shown) : ui(&owner), seat(who.seat()), menu(shown) {
  owner.panels_.push_back(this);
}

Ui::Panel::~Panel() {
  if (ui) std::erase(ui->panels_, this);
}

Ui::~Ui() {
  for (Panel* panel : panels_) panel->ui = nullptr;
}

bool Ui::busy(std::size_t seat) const {
  return closed_in_.at(seat) == frame() ||
         std::ranges::any_of(panels_, [&](const Panel* panel) { return panel->is_for(seat); });
}

// Of the panels that share a seat, only the newest does.
bool Ui::listens(const Panel& panel) const {
  for (auto later = panels_.rbegin(); *later != &panel; ++later)
    if (!panel.seat || (*later)->is_for(*panel.seat)) return false;
  return closed_in_[panel.seat.value_or(0)] != frame();
}

Task<> Ui::close(Who who) {
  for (std::size_t seat = 0; seat < closed_in_.size(); ++seat)
    if (who.seat().value_or(seat) == seat) closed_in_[seat] = frame();
  chosen.emit();
  return use_presses(who.input());
}

Task<std::optional<std::size_t>> Ui::choose(Who who, Menu& menu, std::function<void()> refresh) {
  if (refresh) refresh();
  Panel panel{*this, who, menu};
  co_return co_await run_menu(who, panel, menu, refresh);
}

Task<std::optional<std::size_t>> Ui::choose(Who who, Menu&& menu) {
  return choose_in_own(*this, who, std::move(menu));
}

Task<> Ui::show(Who who, const Menu& menu) {
  Panel panel{*this, who, menu};
  keep_mark_in_view(panel);
  co_await forever();
}

void Ui::keep_mark_in_view(Panel& panel) const {
  const std::size_t shown = std::max<std::size_t>(layout_of(panel).rows_shown, 1);
  const std::size_t count = std::max(panel.menu.rows.size(), shown);
  // With a row to spare on either side, which a click can reach.
  const std::size_t spare = shown > 2 ? 1 : 0;
  const std::size_t marked = panel.menu.marked;
  panel.first_row = std::min(panel.first_row, marked - std::min(marked, spare));
  panel.first_row = std::max(panel.first_row + shown, marked + spare + 1) - shown;
  panel.first_row = std::min(panel.first_row, count - shown);
}

// True for a click on a row. The first and the last row of a list that goes on only scroll it.
bool Ui::point(const Panel& panel, const MouseInput& mouse, Menu& menu) const {
  const Layout layout = layout_of(panel);
  const Vec2 at{static_cast<float>(mouse.x), static_cast<float>(mouse.y)};
  if (!layout.rows.contains(at) || (mouse.clicks == 0 && mouse.moved_x == 0 && mouse.moved_y == 0))
    return false;
  const std::size_t from_top =
      std::min(static_cast<std::size_t>((at.y - layout.rows.y) / layout.row_height), layout.rows_shown - 1);
  const std::size_t row = panel.first_row + from_top;
  const bool scrolls =
      layout.rows_shown > 2 &&
      ((from_top == 0 && row > 0) || (from_top + 1 == layout.rows_shown && row + 1 < menu.rows.size()));
  if (mouse.clicks > 0 || !scrolls) menu.marked = row;
  if (menu.rows[row].adjusts && at.x < layout.rows.center().x) menu.direction = -1;
  return mouse.clicks > 0 && !scrolls;
}

// It starts to listen in the next frame, so the press that has opened it chooses nothing.
Task<std::optional<std::size_t>> Ui::run_menu(Who who, Panel& panel, Menu& menu,
                                              const std::function<void()>& refresh) {
  const Seat& seat = who.input();
  Repeater vertical;
  for (;;) {
    if (menu.rows.empty() && !menu.cancellable) throw Error{"A menu that cannot be cancelled needs a row."};
    menu.marked = std::min(menu.marked, std::max<std::size_t>(menu.rows.size(), 1) - 1);
    keep_mark_in_view(panel);
    co_await next_frame();
    if (!panel.ui) co_return std::nullopt;
    if (refresh) refresh();
    if (!listens(panel)) continue;
    if (seat[Action::pause].pressed() && menu.cancellable) {
      co_await close(who);
      co_return std::nullopt;
    }
    if (menu.marked >= menu.rows.size()) continue;

    const std::size_t before = menu.marked;
    const auto count = std::ssize(menu.rows);
    const auto step = (vertical.steps(seat, Action::up, Action::down) - seat.mouse().wheel_y) % count;
    menu.marked =
        seat[Action::pause].pressed()
            ? menu.rows.size() - 1
            : static_cast<std::size_t>((static_cast<std::ptrdiff_t>(before) + count + step) % count);
    menu.direction = 1;
    bool chooses = point(panel, seat.mouse(), menu) || seat[Action::confirm].pressed();
    if (menu.rows[menu.marked].adjusts && (seat[Action::left].pressed() || seat[Action::right].pressed())) {
      menu.direction = seat[Action::left].pressed() ? -1 : 1;
      chooses = true;
    }
    if (menu.marked != before) moved.emit();
    if (!chooses || !menu.rows[menu.marked].enabled) continue;
    co_await close(who);
    co_return menu.marked;
  }
}

// It takes as long in every language, since logic must not know who reads.
Task<> Ui::reveal(Who who, Panel& panel) {
  panel.speech = true;
  panel.revealed = 0;
  const double seconds = static_cast<double>(Language{}(panel.menu.note).size()) / style.letters_per_second;
  for (double time = 0; time < seconds;) {
    panel.revealed = static_cast<float>(time / seconds);
    co_await next_frame();
    if (!panel.ui || (listens(panel) && goes_on(who.input()))) break;
    time += dt();
  }
  panel.revealed = 1;
}

Task<> Ui::say(Who who, Text speaker, Text words) {
  const Menu speech{std::move(speaker), {}, std::move(words)};
  Panel panel{*this, who, speech};
  co_await reveal(who, panel);
  co_await next_frame();
  co_await until([&] { return !panel.ui || (listens(panel) && goes_on(who.input())); });
  if (panel.ui) co_await close(who);
}

Task<std::size_t> Ui::ask(Who who, Text speaker, Text words, std::vector<Text> answers) {
  if (answers.empty()) throw Error{"ask() needs an answer. For words alone, call say()."};
  Menu speech{std::move(speaker), {}, std::move(words), false};
  Panel panel{*this, who, speech};
  co_await reveal(who, panel);
  for (Text& answer : answers) speech.rows.push_back({std::move(answer)});
  std::optional<std::size_t> answer;
  const std::function<void()> no_refresh;
  if (panel.ui) answer = co_await run_menu(who, panel, speech, no_refresh);
  co_return answer.value_or(answers.size() - 1);
}

}  // namespace takt::kit
