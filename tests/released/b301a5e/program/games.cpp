#include <array>
#include <string>
#include <takt/audio.hpp>
#include <takt/bindings.hpp>
#include <takt/canvas.hpp>
#include <takt/controls.hpp>
#include <takt/game.hpp>
#include <takt/input.hpp>
#include <takt/input_mapper.hpp>
#include <takt/math.hpp>
#include <takt/outbox.hpp>
#include <takt/pacer.hpp>
#include <takt/scene.hpp>
#include <takt/scene_list.hpp>
#include <takt/scene_stack.hpp>
#include <takt/script.hpp>
#include <takt/simulation.hpp>
#include <takt/smooth.hpp>
#include <takt/toolkit.hpp>

#include "expect.hpp"
#include "tally.hpp"

namespace released::games {

using takt::Action;
using takt::Vec2;

struct Shared {
  takt::string log;
  int answer = 0;
  std::size_t depth = 0;
};

struct Question final : takt::Scene<Shared, int> {
  explicit Question(int base) : base_(base) {}
  takt::Task<int> run() override {
    co_await input()[Action::confirm].pressed();
    co_return base_ + 1;
  }
  bool transparent() const override { return true; }

 private:
  int base_;
};

/// Each direction works the stack in another way.
struct Switchboard final : takt::Scene<Shared> {
  void handle_input() override {
    const takt::SceneStack<Shared> stack = scenes();
    if (input()[Action::up].pressed()) expect(stack.push<Switchboard>() && !stack.push("board"));
    if (input()[Action::down].pressed()) stack.pop();
    if (input()[Action::left].pressed()) stack.replace("board");
    if (input()[Action::right].pressed()) stack.reset<Switchboard>();
    if (input()[Action::pause].pressed()) stack.clear();
    if (input()[Action::confirm].pressed()) finish();
    shared().depth = stack.size();
  }
};

struct Stone {
  void draw(takt::Canvas& canvas) const { canvas.text("stone", {}); }
};

struct Title final : takt::Scene<Shared> {
  void load() override { shared().log += "load "; }
  void enter() override {
    shared().log += "enter ";
    expect(&scope() == &takt::current_scope());
    stones.add();
  }
  void covered() override { shared().log += "covered "; }
  void uncovered() override { shared().log += "uncovered "; }
  void leave() override { shared().log += "leave"; }

  takt::Task<> run() override {
    audio().play(takt::Clip{.id = takt::ClipId{3}, .volume = 0.5F});
    spot.set({10, 0});
    co_await takt::next_frame();
    const std::optional<int> answer = co_await scenes().ask<Question>(41);
    shared().answer = answer.value_or(0);
    scenes().replace<Switchboard>();
    co_await takt::forever();
  }

  void draw(takt::Canvas& canvas) const override {
    const takt::Color red = takt::rgb(0xff0000);
    canvas.fill(takt::Color{0, 0, 0, 255});
    canvas.rect({1, 1, 4, 4}, red);
    canvas.rounded_rect({1, 1, 8, 8}, 2, red.faded(0.5F));
    canvas.circle({9, 9}, 3, red);
    canvas.ring({9, 9}, 5, 1, red, 0.5F);
    canvas.glow({9, 9}, 5, red);
    canvas.line({0, 0}, {5, 5}, 1, red);
    const std::array<Vec2, 3> corners{{{0, 0}, {4, 0}, {0, 4}}};
    canvas.polygon(corners, red);
    const std::array<takt::Vertex, 3> vertices{
        {{.position{0, 0}, .color = red, .uv{0, 0}}, {{4, 0}, red, {1, 0}}, {{0, 4}, red, {0, 1}}}};
    canvas.triangles(vertices, std::array{0, 1, 2});
    canvas.sprite(takt::ImageId{7}, {0, 0, 8, 8},
                  takt::SpriteStyle{.source = takt::Rect{0, 0, 8, 8}, .tint = red, .mirrored = true});
    canvas.text("spot", spot.at(canvas.moment()) + Vec2{100, 0},
                takt::TextStyle{.size = 10, .color = red, .align = takt::Align::right});
    canvas.text("middle", canvas.size() / 2, {.align = takt::Align::center});
    stones.draw(canvas);
  }

  takt::Smooth<Vec2> spot;
  takt::Actors<Stone> stones;
};

/// A user's canvas, with the four functions that the release asks for.
struct Paper final : takt::Canvas {
  float text_width(std::string_view line, float /*size*/) override { return static_cast<float>(line.size()); }
  Vec2 image_size(takt::ImageId /*image*/) override { return {16, 16}; }
  void draw_triangles(std::span<const takt::Vertex> vertices, std::span<const int> indices,
                      std::optional<takt::ImageId> image) override {
    expect(!vertices.empty() && indices.size() % 3 == 0);
    (image == takt::ImageId{7} ? textured : plain) = true;
  }
  void draw_text(std::string_view line, Vec2 top_left, float /*size*/, takt::Color /*color*/) override {
    words += line;
    if (line == "spot") spot = top_left;
  }

  bool plain = false;
  bool textured = false;
  std::string words;
  Vec2 spot;
};

void tap(takt::Simulation& simulation, Action action) {
  takt::Input input;
  input.seats[0].hold(action);
  simulation.step(input);
  for (int i = 0; i < 3 && !simulation.finished(); ++i) simulation.step();
}

void scenes() {
  takt::SceneList list;
  list.add<Title>("title").add<Switchboard>("board");
  int prepared = 0;
  const takt::Game game{.name = "names",
                        .frames_per_second = 30,
                        .size{320, 180},
                        .scenes = list,
                        .bindings = takt::Bindings{},
                        .images{{takt::ImageId{7}, "sheet.png"}},
                        .clips{{takt::ClipId{3}, "pop.wav"}},
                        .prepare = [&](takt::World& /*world*/) { ++prepared; }};
  takt::Simulation simulation{game, {.seed = 1}};
  expect(prepared == 1 && simulation.game().name == "names" && simulation.world().frames_per_second() == 30);
  expect(simulation.inbox().collect().empty());
  const Shared& shared = simulation.shared<Shared>();

  simulation.step();
  expect(simulation.audio().started().size() == 1);
  Paper paper;
  simulation.draw(paper, 0.5F);
  expect(paper.plain && paper.textured && paper.words == "spotmiddlestone" && close_to(paper.spot.x, 101));

  for (int i = 0; i < 3; ++i) simulation.step();
  Paper beneath;
  simulation.draw(beneath);
  expect(beneath.plain && shared.log == "load enter covered ");
  takt::Input confirm;
  confirm.seats[1].hold(Action::confirm);
  simulation.step(confirm);
  for (int i = 0; i < 3; ++i) simulation.step();
  expect(shared.answer == 42 && shared.log == "load enter covered uncovered leave");

  const auto depth_after = [&](Action action) {
    tap(simulation, action);
    return shared.depth;
  };
  expect(depth_after(Action::up) == 2 && depth_after(Action::up) == 3 && depth_after(Action::left) == 3);
  expect(depth_after(Action::down) == 2 && depth_after(Action::confirm) == 1);
  expect(depth_after(Action::up) == 2 && depth_after(Action::right) == 1 && !simulation.finished());
  tap(simulation, Action::pause);
  expect(simulation.finished());
}

void devices() {
  takt::Bindings bindings;
  const takt::DeviceButton trigger = takt::MouseButton::left;
  bindings.unbind(Action::confirm).bind(fire, trigger).bind(fire, takt::Key::x, 1).set_dead_zone(0.25F);
  bindings.bind(fire, takt::PadButton::b);
  int bound = 0;
  for (const takt::Binding& binding : bindings.all()) {
    expect(binding.action != Action::confirm);
    if (binding.action == fire && binding.control == trigger && binding.seat == 0) ++bound;
  }
  expect(bound == 1 && bindings.action("FIRE") == fire && bindings.dead_zone() == 0.25F);
  expect(fire.name() == "fire" && fire.bit() == 64 && Action::limit >= 32 && takt::Input::seat_count >= 4);

  takt::InputMapper mapper{bindings};
  mapper.key(takt::Key::x, true);
  mapper.mouse_button(takt::MouseButton::left, true);
  mapper.mouse_button(takt::MouseButton::left, false);
  mapper.mouse_moved({30, 40}, {3, 4});
  mapper.mouse_wheel({0, 1});
  expect(mapper.pad_connected("pad") == std::size_t{0});
  mapper.pad_button(0, takt::PadButton::start, true);
  mapper.pad_axis(0, takt::Axis::right_x, 1);
  mapper.pad_axis(0, takt::Axis::right_trigger, 0.1F);
  const takt::Input input = mapper.take();
  const takt::SeatInput& first = input.seats[0];
  const takt::MouseInput& mouse = input.mouse;
  expect(first.held == Action::pause.bit() && first.bounced == fire.bit() && first.axes[2] == 32767);
  expect(mouse.x == 30 && mouse.y == 40 && mouse.moved_x == 3 && mouse.moved_y == 4);
  expect(mouse.wheel_y == 1 && mouse.wheel_x == 0 && input.seats[1].held == fire.bit());
  mapper.focus_lost();
  mapper.pad_disconnected(0);
  const takt::Input idle = mapper.take();
  expect(idle.seats[0].held == 0 && idle.seats[1].held == 0);

  takt::World world;
  auto& controls = world.make<takt::Controls>();
  const takt::TaskHandle reader = world.spawn([&controls]() -> takt::Task<> {
    takt::Seat& seat = controls.seat(1);
    takt::Button& button = seat[fire];
    expect(button.pressed() && button.held() && !button.released() && controls[Action::pause].held());
    expect(controls.axis(takt::Axis::right_x) == 1 && controls.axis(takt::Axis::right_trigger) == 0);
    expect(controls.mouse().x == 30 && seat.movement() == Vec2{});
    co_await button.released();
    expect(button.consume_press(6) && !button.consume_press(6));
    controls.clear_buffer();
    expect(!controls.seat(0)[fire].consume_press(6));
  });
  for (const takt::Input& each : {input, idle}) {
    controls.feed(each);
    world.step();
  }
  expect(!reader.running());
}

void scripts_and_pace(const Paths& paths) {
  const takt::Script script = takt::Script::load(paths.release / "typed/script.txt", takt::Bindings{});
  expect(script.at(9).seats[0].held == 0 && script.at(10).seats[0].held == Action::up.bit());
  expect(script.at(54).seats[0].held == Action::confirm.bit() && script.last_frame() == 260);
  expect(throws<takt::Error>([] { takt::Script{"1 lick up", takt::Bindings{}}; }));

  takt::Pacer pacer{50, 5};
  const takt::Pace pace = pacer.advance(takt::Seconds{0.05});
  expect((pace.steps == 2 || pace.steps == 3) && pace.blend >= 0 && pace.blend <= 1 &&
         pace.dropped == takt::Seconds{});
  const takt::Pace slow = pacer.advance(takt::Seconds{1});
  expect(slow.steps == 5 && slow.dropped > takt::Seconds{0.8});
}

void geometry() {
  const Vec2 v{3, 4};
  expect(takt::dot(v, {1, 2}) == 11 && takt::length(v) == 5 && close_to(takt::normalized(v).y, 0.8));
  expect(v + v == 2 * v && v - v == Vec2{} && -v == v * -1);
  expect(close_to(takt::sine(0.25), 1) && close_to(takt::direction(0.5).x, -1));
  const takt::Rect box = takt::Rect::around(v, {2, 4});
  expect(box == takt::Rect{.x = 2, .y = 2, .width = 2, .height = 4} && box.center() == v);
  expect(box.contains(v) && !box.contains({9, 9}) && box.overlaps({3, 3, 5, 5}) &&
         !box.overlaps({5, 0, 1, 9}));
  expect(takt::rgb(0x102030) == takt::Color{.red = 16, .green = 32, .blue = 48, .alpha = 255});
  expect(takt::TextStyle{}.align == takt::Align::left);

  takt::Smooth<float> height{1};
  height.teleport(5);
  expect(height.get() == 5 && height.at(takt::Moment{.frame = 3, .blend = 0.5F}) == 5);
}

void sounds() {
  const takt::Sound beep =
      takt::Tone{.hertz = 220, .seconds = 0.5F, .wave = takt::Wave::square, .volume = 0.25F, .slide = 10};
  takt::World world;
  auto& audio = world.make<takt::Audio>();
  auto& trophies = world.make<takt::Outbox<int>>();
  world.spawn([&]() -> takt::Task<> {
    for (const auto wave : {takt::Wave::sine, takt::Wave::triangle, takt::Wave::saw, takt::Wave::noise})
      audio.play(takt::Tone{.wave = wave});
    trophies.emit(7);
    const takt::Note note{audio, beep};
    co_await takt::next_frame();
  });
  world.step();
  const std::vector<takt::HeldSound> held = audio.held();
  expect(held.size() == 1 && held[0].sound == beep && held[0].id == audio.held()[0].id);
  expect(audio.started().size() == 4 && trophies.size() == 1 && *trophies.begin() == 7);
  world.step();
  expect(audio.held().empty() && trophies.size() == 0);
}

}  // namespace released::games

void released::use_games(const Paths& paths) {
  games::scenes();
  games::devices();
  games::scripts_and_pace(paths);
  games::geometry();
  games::sounds();
}
