#include "kit/folder.hpp"

namespace kit_ui_test {

using namespace kit_tests;
using namespace takt::kit;
using takt::Action;
using takt::Task;
using testing::Contains;
using testing::HasSubstr;
using testing::Key;
using testing::Not;

struct Stage {
  Ui ui;
  std::string chosen;
};

using Script = std::function<Task<>(Stage&, takt::Controls&)>;

struct Menus : Folder {
  struct Playing : takt::Scene<Stage> {
    explicit Playing(const Menus* of) : test(of) {}
    Task<> run() override {
      for (const Script& script : test->scripts) scope().spawn(script, shared(), input());
      co_await takt::forever();
    }
    void draw(takt::Canvas& canvas) const override { shared().ui.draw(canvas, input(), test->words); }
    const Menus* test;
  };
  struct First : takt::Scene<Stage> {};

  void begin(std::vector<Script> all) {
    scripts = std::move(all);
    game.scenes.add<First>("first");
    game.start = [this](takt::Simulation& started) { started.scenes<Stage>().push<Playing>(this); };
    simulation.emplace(game);
    mapper.emplace(game.bindings, game.settings);
    wait(2);
  }

  void step(takt::Input input) {
    mapper->settings().write_to(input.seats[1]);
    simulation->step(input);
    mapper->serve(simulation->requests());
  }
  void wait(int frames) {
    for (; frames > 0; --frames) step({});
  }
  void tap(Action action, std::size_t seat = 0) {
    takt::Input input;
    input.seats.at(seat).bounced = action.bit();
    step(input);
  }
  void click(const std::string& line) {
    const takt::Vec2 at = shown().at(line);
    step({{takt::SeatInput{.mouse{
        .x = static_cast<std::int16_t>(at.x + 2), .y = static_cast<std::int16_t>(at.y + 8), .clicks = 1}}}});
  }

  decltype(Sketch::lines) shown(std::bitset<4> seats = 0b1111) {
    Sketch sketch;
    simulation->viewer().seats = seats;
    simulation->draw(sketch);
    return sketch.lines;
  }
  Stage& stage() { return simulation->shared<Stage>(); }

  Words words;
  std::vector<Script> scripts;
  std::optional<takt::Simulation> simulation;
  std::optional<takt::InputMapper> mapper;
};

Script choosing(std::size_t seat, int rows) {
  return [=](Stage& stage, takt::Controls& input) -> Task<> {
    Menu menu{Text{"For {0}", seat}};
    for (int row = 0; row < rows; ++row) menu.rows.push_back({.label{"Row {0}", row}, .enabled = row != 1});
    for (;;) {
      const std::optional<std::size_t> row = co_await stage.ui.choose(input.seat(seat), menu);
      if (!row) co_return;
      stage.chosen += std::to_string(*row) + ' ';
    }
  };
}

TEST_F(Menus, TakeOnlyTheirOwnSeatsPressesEachOnceAndShowOnlyThere) {
  begin({choosing(1, 3)});
  for (const Action action : {Action::up, Action::confirm, Action::up, Action::confirm}) {
    tap(Action::confirm, 0);
    tap(action, 1);
  }
  EXPECT_EQ(stage().chosen, "2 ") << "the row 1 is disabled";
  EXPECT_THAT(shown(0b10), Contains(Key("For 1")));
  EXPECT_THAT(shown(0b01), testing::IsEmpty());
  tap(Action::pause, 1);
  EXPECT_THAT(shown(), testing::IsEmpty());
}

TEST_F(Menus, DivideAScreenThatSeatsShare) {
  begin({choosing(0, 2), choosing(3, 2)});
  stage().ui.seats_on_screen = 4;
  EXPECT_TRUE((takt::Rect{0, 0, 480, 270}.contains(shown().at("For 0"))));
  EXPECT_TRUE((takt::Rect{480, 270, 480, 270}.contains(shown().at("For 3"))));
}

TEST_F(Menus, CanBeScrolledAndChosenByClicksAlone) {
  begin({choosing(0, 16)});
  for (int row = 12; !shown().contains("Row 15"); ++row) click("Row " + std::to_string(row));
  click("Row 15");
  wait(1);
  EXPECT_EQ(stage().chosen, "15 ");
}

TEST_F(Menus, RepeatAHeldKey) {
  begin({choosing(0, 16)});
  takt::Input held;
  held.seats[0].hold(Action::down);
  for (int frame = 0; frame < 40; ++frame) step(held);
  tap(Action::confirm);
  EXPECT_EQ(stage().chosen, "4 ");
}

TEST_F(Menus, RevealSpeechAndKeepTheirSeatBusyThroughTheLastPress) {
  begin({[](Stage& stage, takt::Controls& input) -> Task<> {
           const std::vector<Text> answers{"Yes", "No"};
           const std::size_t answer =
               co_await stage.ui.ask(input.seat(0), "Ada", "Will you come along?", answers);
           stage.chosen += std::to_string(answer);
         },
         [](Stage& stage, takt::Controls& input) -> Task<> {
           for (;;) {
             co_await input.seat(0)[Action::confirm].pressed();
             if (!stage.ui.busy(0) || stage.ui.busy(1)) stage.chosen += " attack";
           }
         }});
  wait(4);
  EXPECT_THAT(shown(), testing::AllOf(Contains(Key(testing::StartsWith("Wil"))),
                                      Not(Contains(Key(HasSubstr("?")))), Not(Contains(Key("No")))));
  for (const Action action : {Action::confirm, Action::pause, Action::confirm, Action::confirm}) tap(action);
  EXPECT_EQ(stage().chosen, "1 attack");
}

TEST_F(Menus, SetTheLanguageOfWhoeverPressesAndShowEachViewerTheirOwn) {
  write("de", "\xef\xbb\xbf{\r\n\"Options\": \"Optionen\", \"{0}%\": \"{0} Prozent\", \"Music\": \"\"}");
  words.languages = {{"English"}, files.language("Deutsch", "de")};
  begin({[this](Stage& stage, takt::Controls& input) {
    return options_menu(stage.ui, input, {.words = &words});
  }});
  for (const Action action : {Action::right, Action::down, Action::left, Action::left}) tap(action, 1);
  wait(1);
  EXPECT_THAT(shown(0b10), testing::IsSupersetOf(
                               {Key("Optionen"), Key("Music"), Key("‹ 80 Prozent ›"), Key("‹ Deutsch ›")}));
  EXPECT_THAT(shown(0b01), testing::IsSupersetOf({Key("Options"), Key("‹ 100% ›")}));
}

TEST_F(Menus, TranslateEachPartButNoName) {
  const Language german{"", {{"{0} gives {1}", "{1} kommt von {0}"}, {"a key", "Ein Schlüssel"}}};
  EXPECT_EQ(german({"{0} gives {1}", Text::verbatim("a key {1}"), "a key"}),
            "Ein Schlüssel kommt von a key {1}");
  const auto read = [](Files& all, const char* name) { return all.language("", name); };
  EXPECT_THAT(refusal(read, R"({"a": "x", "a": "y"})"), HasSubstr("at '/a': This text is there twice"));
  EXPECT_THAT(refusal(read, R"({"{0}": "{1}"})"), HasSubstr("that it lacks itself"));
}

}  // namespace kit_ui_test
