#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "takt/canvas.hpp"
#include "takt/controls.hpp"
#include "takt/kit/words.hpp"
#include "takt/pulse.hpp"
#include "takt/task.hpp"

namespace takt::kit {

/// Whom a menu is for: `input().seat(n)` for one player, or `input()` for all.
class Who {
 public:
  Who(Seat& one) noexcept : seat_(&one) {}
  Who(Controls& all) noexcept : seat_(&all), all_(&all) {}

  /// Whose presses count.
  [[nodiscard]] Seat& input() const noexcept { return *seat_; }
  /// The one seat or, of all, the one that pressed last.
  [[nodiscard]] Seat& acting() const noexcept { return all_ ? all_->last_used() : *seat_; }
  /// Empty for all.
  [[nodiscard]] std::optional<std::size_t> seat() const noexcept {
    return all_ ? std::nullopt : std::optional{seat_->index()};
  }

 private:
  Seat* seat_;
  Controls* all_ = nullptr;
};

struct Row {
  Text label{};
  Text value{};  ///< at the row's right end
  bool enabled = true;
  /// In place of `value`, for what differs between machines. `draw` calls it with the seat of whoever looks.
  std::function<Text(const Seat&)> own_value{};
  bool adjusts = false;  ///< left and right choose it too, and a click on its left half counts as left
};

struct Menu {
  Text title{};
  std::vector<Row> rows{};  ///< a long list scrolls
  Text note{};              ///< under the title
  bool cancellable = true;  ///< by `pause`
  std::size_t marked = 0;
  int direction = 1;              ///< set to -1 if the row was chosen by left
  bool shows_invitation = false;  ///< the viewer's QR code, beside the rows
};

/// How menus look. Where rows lie depends only on these numbers, so that a click means the same on all
/// machines.
struct Style {
  Vec2 screen{960, 540};
  float text_size = 20;
  float row_height = 34;
  float menu_width = 460;
  std::optional<FontId> font{};
  Color text = rgb(0xf4f0e4);
  Color disabled = rgb(0x7d8499);
  Color accent = rgb(0xffc94d);  ///< of titles and the marked row
  Color paper{16, 20, 36, 235};  ///< of panels, and of the marked row's text
  double letters_per_second = 60;
  /// Draws a panel's ground, in place of a rounded rectangle.
  std::function<void(Canvas&, const Rect&)> draw_paper{};
};

/// Menus and dialogue, as tasks. Each shows while its task runs, and takes keys, pads, the mouse and touch.
/// Several seats can each have their own while the scene goes on. Make it a member of a scene, and draw it
/// last.
class Ui {
 public:
  explicit Ui(Style looks = {}) : style(std::move(looks)) {}
  Ui(const Ui&) = delete;
  Ui& operator=(const Ui&) = delete;
  ~Ui();

  /// Gives the row, or nothing if it was cancelled. It shows `menu` as that is in each frame, and keeps its
  /// mark there, so the menu must outlive the task. `refresh` is called at once and in each frame, to fill in
  /// the rows.
  [[nodiscard]] Task<std::optional<std::size_t>> choose(Who who, Menu& menu,
                                                        std::function<void()> refresh = {});
  [[nodiscard]] Task<std::optional<std::size_t>> choose(Who who, Menu&& menu);
  /// Shows a menu that takes no input, until the task is cancelled.
  [[nodiscard]] Task<> show(Who who, const Menu& menu);

  /// The words appear letter by letter. A press shows all of them, and the next ends it.
  [[nodiscard]] Task<> say(Who who, Text speaker, Text words);
  /// The same, and then gives the answer that is chosen. `pause` moves the mark to the last, so put "No"
  /// there.
  [[nodiscard]] Task<std::size_t> ask(Who who, Text speaker, Text words, std::vector<Text> answers);

  /// Whether that seat's presses are a menu's, in this frame. Keep its hero still meanwhile.
  [[nodiscard]] bool busy(std::size_t seat) const;

  /// Draws what is for the viewer, in the viewer's language.
  void draw(Canvas& canvas, const Controls& controls, const Words& words = {}) const;

  Style style;
  /// How many seats look at one screen, which their own menus then divide. In a shared game that is 1.
  std::size_t seats_on_screen = 1;
  Pulse moved, chosen;  ///< for your sounds

 private:
  struct Panel;
  struct Layout;

  [[nodiscard]] Layout layout_of(const Panel& panel) const;
  [[nodiscard]] bool listens(const Panel& panel) const;
  Task<std::optional<std::size_t>> run_menu(Who who, Panel& panel, Menu& menu,
                                            const std::function<void()>& refresh);
  [[nodiscard]] bool point(const Panel& panel, const MouseInput& mouse, Menu& menu) const;
  void keep_mark_in_view(Panel& panel) const;
  Task<> close(Who who);
  Task<> reveal(Who who, Panel& panel);
  void draw_panel(Canvas& canvas, const Panel& panel, const Seat& viewer, const Language& language) const;

  std::vector<Panel*> panels_;  // the oldest first
  std::array<std::int64_t, Input::seat_count> closed_in_{-1, -1, -1, -1};
};

}  // namespace takt::kit
