#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "takt/kit/screens.hpp"
#include "tower/menu.hpp"
#include "tower/stage.hpp"

namespace tower {

class Title final : public takt::Scene<Shared> {
  void handle_input() override;
  Task<> run() override;
  [[nodiscard]] bool is_menu() const override { return true; }
  void draw(takt::Canvas& canvas) const override;

  enum class Row : std::uint8_t { go_on, one_player, two_players, friends, earlier, options, quit };
  [[nodiscard]] std::vector<Row> rows() const;

  Menu menu_{4, {90, 214}, 240};
  std::vector<Row> rows_;
};

/// Invites a friend to the saved climb, or joins a friend's.
class Invite final : public takt::Scene<Shared> {
  Task<> run() override;
  [[nodiscard]] bool is_menu() const override { return true; }
  void draw(takt::Canvas& canvas) const override;

  takt::kit::Ui ui_{
      {.menu_width = 400, .text = color::cream, .accent = color::gold, .paper = color::night.faded(0.9F)}};
};

/// Asks whether to begin a new climb although one is saved.
class NewClimb final : public takt::Scene<Shared, bool> {
  Task<bool> run() override;
  [[nodiscard]] bool is_menu() const override { return true; }
  void draw(takt::Canvas& canvas) const override;

  Menu menu_{2, {80, 234}, 300};
};

/// Lists the climbs that were set aside, and loads one.
class EarlierClimbs final : public takt::Scene<Shared> {
  void handle_input() override;
  Task<> run() override;
  [[nodiscard]] bool is_menu() const override { return true; }
  void draw(takt::Canvas& canvas) const override;

  Menu menu_{1, {80, 134}, 580};
};

class Options final : public takt::Scene<Shared> {
  Task<> run() override;
  Task<> edit();
  void adjust(float direction);
  Task<> rebind(Action action);
  [[nodiscard]] bool is_menu() const override { return true; }
  void draw(takt::Canvas& canvas) const override;

  Menu menu_{10, {80, 104}, 480};
  std::size_t player_ = 0;  // whose controls are shown, on one machine
  bool listening_ = false;
  std::string notice_;
};

/// Plays the level that the run has reached.
class Climb final : public takt::Scene<Shared> {
  void enter() override;
  void handle_input() override;
  Task<> run() override;
  void draw(takt::Canvas& canvas) const override;

  std::optional<Stage> stage_;
  float darkness_ = 1;
};

class Pause final : public takt::Scene<Shared> {
  void enter() override { audio().music().pause(); }
  void leave() override { audio().music().resume(); }
  Task<> run() override;
  [[nodiscard]] bool is_menu() const override { return true; }
  [[nodiscard]] bool transparent() const override { return true; }
  void draw(takt::Canvas& canvas) const override;

  Menu menu_{3, {370, 235}, 220};
};

class Ending final : public takt::Scene<Shared> {
  void handle_input() override;
  Task<> run() override;
  void draw(takt::Canvas& canvas) const override;

  float light_ = 0;
  bool typing_ = false;
  bool done_ = false;
};

}  // namespace tower
