// What a game uses: settings, text, rebinding, drawing and music, and the files that people type for them.

#include <takt/gameplay.hpp>
#include <takt/host/files.hpp>

#include "expect.hpp"

namespace second::games {

using namespace std::chrono_literals;
using takt::Action, takt::Device, takt::Key, takt::Modifier, takt::MouseButton, takt::PadButton, takt::Vec2;

enum class Level { easy, normal, hard };

constexpr Action jump{0, "jump"};
constexpr Action store{1, "store"};
constexpr takt::Setting<bool> shaking{0, "screen_shake", true};
constexpr takt::Setting<int> lives{1, "lives", 3, 1, 9};
constexpr takt::Setting<float> gamma{2, "gamma", 1, 0.5F, 2};
constexpr takt::Setting<Level> level{15, "level", Level::normal, Level::easy, Level::hard};

struct Player {
  takt::string name;
  bool accepted = false;
  int lives = 0;
  takt::Rebinding rebinding;
};

struct Form : takt::Scene<Player> {
  static constexpr takt::RandomStream random_stream{1};

  takt::Task<> run() override {
    takt::Seat& seat = input().seat(0);
    seat.set(lives, 12);
    seat.rumble(0.5F, 200ms);
    shared().accepted = co_await seat.edit_text(shared().name, 12);
    shared().lives = seat.setting(lives);
    shared().rebinding = co_await seat.rebind(jump);
    co_await seat[store].pressed();
    seat.reset_bindings();
    co_await takt::forever();
  }

  void draw(takt::Canvas& canvas) const override { canvas.text(input().seat(0).control_name(jump), {}); }
};

takt::Game form_game() {
  takt::Game game{.name = "form", .fonts{}, .integer_scaling = true, .icon{}};
  game.scenes.add<Form>("form");
  game.bindings.bind(jump, Key::z)
      .bind(jump, PadButton::a)
      .bind(store, Modifier::ctrl, Key::s)
      .reserve(Key::f2);
  game.settings.add(shaking).add(lives).add(gamma).add(level);
  game.start = [](takt::Simulation& simulation) { simulation.shared<Player>().name = "Dr "; };
  return game;
}

/// Each letter is as wide as half its size, or in a font of the game's, as its size.
class Paper final : public takt::Canvas {
 public:
  float text_width(std::string_view line, float size) override {
    return static_cast<float>(line.size()) * size / 2;
  }
  Vec2 image_size(takt::ImageId /*image*/) override { return {8, 8}; }

  /// Whether the points drawn since the last call reach from `low` to `high`.
  bool covers(Vec2 low, Vec2 high) {
    const Vec2 least = std::exchange(least_, {1e9, 1e9});
    const Vec2 most = std::exchange(most_, {-1e9, -1e9});
    return close_to(takt::length(least - low), 0) && close_to(takt::length(most - high), 0);
  }

  std::string words;
  takt::PlacedText placed;
  takt::Rect clipped;

 private:
  void draw_triangles(std::span<const takt::Vertex> vertices, std::span<const int> indices,
                      std::optional<takt::ImageId> /*image*/) override {
    for (const int index : indices) {
      const Vec2 point = vertices[static_cast<std::size_t>(index)].position;
      least_ = {std::min(least_.x, point.x), std::min(least_.y, point.y)};
      most_ = {std::max(most_.x, point.x), std::max(most_.y, point.y)};
    }
  }
  void draw_clipped_triangles(std::span<const takt::Vertex> vertices, std::span<const int> indices,
                              std::optional<takt::ImageId> image, const takt::Rect& area) override {
    clipped = area;
    Canvas::draw_clipped_triangles(vertices, indices, image, area);
  }
  void draw_text(std::string_view line, Vec2 /*top_left*/, float /*size*/, takt::Color /*color*/) override {
    words += line;
  }
  void draw_placed_text(const takt::PlacedText& run) override {
    placed = run;
    words += run.line;
  }
  float text_width_in(takt::FontId /*font*/, std::string_view line, float size) override {
    return text_width(line, size) * 2;
  }

  Vec2 least_{1e9, 1e9};
  Vec2 most_{-1e9, -1e9};
};

void options_screen() {
  using Kind = takt::SeatRequest::Kind;
  const takt::Game game = form_game();
  takt::Simulation simulation{game};
  takt::InputMapper mapper{game.bindings, game.settings};
  const takt::KeyNamer french = [](Key key) { return key == Key::w ? "Z" : ""; };
  simulation.set_control_namer([&](Action action, std::size_t seat, std::optional<Device> device) {
    return mapper.control_name(action, seat, device, french);
  });
  std::map<Kind, takt::SeatRequest> asked;
  const auto play = [&] {
    for (int frame = 0; frame < 3; ++frame) {
      simulation.step(mapper.take());
      for (const takt::SeatRequest& request : simulation.requests()) asked[request.kind] = request;
      mapper.serve(simulation.requests());
    }
  };
  const auto tap = [&](Key key) { mapper.key(key, true), play(), mapper.key(key, false), play(); };
  const Player& player = simulation.shared<Player>();

  play();
  expect(mapper.typing() && asked.contains(Kind::edit_text) && mapper.settings().get(lives) == 9);
  expect(asked[Kind::set].setting == lives && asked[Kind::set].seat == 0);
  expect(asked[Kind::rumble].value == 0.5 && close_to(asked[Kind::rumble].seconds, 0.2));
  mapper.text("Zoëy");
  tap(Key::backspace);
  tap(Key::enter);
  expect(player.accepted && player.name == "Dr Zoë" && player.lives == 9);
  expect(mapper.rebinding() && asked[Kind::rebind].action == jump);
  tap(Key::w);
  expect(player.rebinding.outcome == takt::Rebinding::Outcome::bound &&
         player.rebinding.conflicts_with(Action::up));
  expect(player.rebinding.control == 26 && player.rebinding.modifier == 0 &&
         player.rebinding.conflicts == Action::up.bit());
  expect(mapper.bindings().first(jump, 0, Device::keyboard) == takt::Binding{jump, Key::w});
  Paper paper;
  simulation.draw(paper);
  expect(paper.words == "Z" && mapper.control_name(jump, 0, Device::pad) == "Pad A");
  mapper.key(Key::left_ctrl, true);
  tap(Key::s);
  expect(asked.contains(Kind::reset_bindings) &&
         mapper.bindings().first(jump, 0, Device::keyboard)->control == takt::DeviceButton{Key::z});

  takt::Bindings changed = game.bindings;
  expect(changed.rebind({jump, Key::f2}, game.bindings).outcome == takt::Rebinding::Outcome::refused);
  changed.rebind({.action = jump, .control = Key::home, .modifier = Modifier::alt}, game.bindings);
  mapper.set_bindings(changed);
  expect(takt::name_of(*mapper.bindings().first(jump, 0, Device::keyboard)) == "Alt+Home");
  expect(takt::name_of(Key::page_up) == "Page Up" && takt::name_of(MouseButton::left) == "Mouse Left");
}

void plain_input() {
  takt::Settings settings = form_game().settings;
  settings.set(gamma, 1.25F).set_number(level, 2);
  expect(settings.number(gamma) == 1.25 && settings.get(level) == Level::hard &&
         settings.all().back() == level);
  const takt::AnySetting& any = lives;
  using Kind = takt::AnySetting::Kind;
  expect(any.name() == "lives" && any.low() == 1 && any.high() == 9 && any.kind() == Kind::integer);
  expect(shaking.kind() == Kind::boolean && gamma.kind() == Kind::real);

  takt::Input input;
  settings.write_to(input.seats[1]);
  input.seats[1].text = {'a'};
  input.seats[1].rebinding.outcome = takt::Rebinding::Outcome::cancelled;
  input.seats[2].absent = 1;
  input.mouse_of(1) = {.x = 5, .moved_x = 2};
  const takt::Input next = input.repeated();
  expect(next.seats[1] == takt::SeatInput{.settings = input.seats[1].settings} &&
         next.seats[2] == input.seats[2].repeated());
  expect(next.other_mice[0] == takt::MouseInput{.x = 5} && input.mouse_of(1).repeated() == next.mouse_of(1));

  const takt::ControlNamer namer = [](Action action, std::size_t, std::optional<Device>) {
    return std::string{action.name()};
  };
  takt::World world;
  takt::Controls& controls = world.make<takt::Controls>(namer);
  controls.feed(input);
  world.step();
  expect(controls.seat(1).setting(gamma) == 1.25F && controls.seat(0).setting(gamma) == 1 &&
         controls.seat(1).mouse().x == 5);
  expect(controls.seat(1).present() && !controls.seat(2).present() && controls.requests().empty());
  expect(controls.seat(0).control_name(jump) == "jump");
}

void typed_files(const Paths& paths) {
  const takt::Game game = form_game();
  const auto check = [&](const takt::host::StoredSettings& stored, int lives_left) {
    const takt::Settings& values = stored.settings;
    expect(values.get(takt::setting::music_volume) == 0.5F && values.get(takt::setting::effects_volume) == 0);
    expect(values.get(takt::setting::fullscreen) && !values.get(shaking) && values.get(level) == Level::hard);
    expect(values.get(gamma) == 1 && values.get(lives) == lives_left && stored.problems.size() == 2);
    const auto has = [&](Action action, takt::DeviceButton control, std::size_t seat = 0,
                         Modifier with = Modifier::none) {
      return std::ranges::count(stored.bindings.all(), takt::Binding{action, control, seat, with}) == 1;
    };
    expect(!has(jump, Key::z) && !has(jump, PadButton::a) && has(store, Key::tab, 0, Modifier::shift));
    for (const Key key : {Key::caps_lock, Key::insert, Key::home, Key::page_up, Key::del, Key::end,
                          Key::page_down, Key::keypad_enter})
      expect(has(jump, key));
    for (const MouseButton button :
         {MouseButton::back, MouseButton::forward, MouseButton::wheel_up, MouseButton::wheel_down,
          MouseButton::wheel_left, MouseButton::wheel_right})
      expect(has(jump, button, 1));
    for (const PadButton button :
         {PadButton::right_stick_up, PadButton::right_stick_down, PadButton::right_stick_left,
          PadButton::right_stick_right, PadButton::share, PadButton::paddle_1, PadButton::paddle_2,
          PadButton::paddle_3, PadButton::paddle_4, PadButton::touchpad})
      expect(has(jump, button));
  };
  const std::filesystem::path file = paths.scratch / "settings.toml";
  std::filesystem::copy_file(paths.release / "typed/settings.toml", file);
  takt::host::StoredSettings stored = takt::host::load_settings(file, game);
  check(stored, 5);
  takt::host::save_settings(file, game, stored.settings.set(lives, 7), stored.bindings);
  check(takt::host::load_settings(file, game), 7);

  const takt::Script script = takt::Script::load(paths.release / "typed/script.txt", game.bindings);
  takt::Simulation simulation{game};
  for (std::int64_t frame = 1; frame <= script.last_frame(); ++frame) simulation.step(script.at(frame));
  const Player& player = simulation.shared<Player>();
  expect(player.name == "Dr \"Zoë\" #\\1" && player.accepted &&
         player.rebinding.outcome == takt::Rebinding::Outcome::cancelled);
  expect(script.at(40).seats[0].text[0] == '\x1b');
  const takt::Input input = script.at(50);
  expect(input.seats[0].axes == std::array<std::int16_t, 6>{32767, -32767, 16384, -8192, 32767, 0});
  expect(input.mouse == takt::MouseInput{.x = 120, .y = 80, .moved_x = -3, .moved_y = 4, .wheel_y = 1});
  expect(input.seats[3].held == jump.bit() && input.seats[1].text[0] == 'b' &&
         script.at(51).mouse == input.mouse.repeated());
}

struct Label {
  void draw(takt::Canvas& canvas) const { canvas.text(text, {}); }
  const char* text;
};

void drawing() {
  takt::World world;
  Paper paper;
  paper.set_size({200, 100});
  takt::Camera& camera = world.make<takt::Camera>(Vec2{100, 100}, Vec2{100, 0});
  camera.position.teleport({0, 500});
  camera.zoom.teleport(2);
  camera.limits = takt::Rect{0, 0, 1000, 1000};
  expect(camera.area().x == 100 && camera.visible().x == 0 && camera.visible().y == 475 &&
         camera.visible().width == 50);
  expect(camera.to_world({150, 50}) == Vec2{25, 500} &&
         camera.to_world(takt::MouseInput{.x = 100}) == Vec2{0, 475});
  const takt::TaskHandle shake = world.spawn(&takt::Camera::shake, &camera, 4.0F, takt::Seconds{0.1});
  for (int frame = 0; frame < 10; ++frame) world.step();
  paper.set_moment({world.frame(), 1});
  expect(!shake.running() && camera.visible(paper.moment()).y == 475);
  expect(camera.transform(paper.moment()) == takt::Transform{.offset{100, -950}, .scale = 2});
  {
    const auto view = paper.view(camera);
    paper.rect({40, 475, 40, 10}, {});
    expect(paper.covers({180, 0}, {200, 20}) && paper.clipped.width == 100);
  }
  {
    const takt::Transform turned{.offset{50, 0}, .turns = 0.25F};
    expect(close_to(turned.apply({10, 0}).y, 10));
    const auto clip = paper.clip({0, 0, 200, 80});
    const auto transform = paper.transform(turned);
    paper.text("a", {}, {.size = 10, .color = takt::rgb(0xff0000), .font = takt::FontId{1}});
    const takt::PlacedText& placed = paper.placed;
    expect(close_to(placed.top_left.x, 50) && placed.size == 10 && placed.color == takt::rgb(0xff0000));
    expect(placed.font == takt::FontId{1} && placed.turns == 0.25F && placed.clip &&
           placed.clip->height == 80);
  }
  paper.sprite(takt::ImageId{0}, {0, 10, 40, 20}, {.turns = 0.25F});
  expect(paper.covers({10, 0}, {30, 40}));
  expect(paper.text_size("ab\nc", {.size = 8, .font = takt::FontId{1}}) == Vec2{16, 20});
  expect(paper.text_lines("one two six", {.size = 10, .wrap = 40}) ==
         std::vector<std::string_view>{"one two", "six"});

  auto& labels = world.make<takt::Actors<Label>>();
  labels.remove(labels.add("x"));
  labels.add("1");
  world.step();
  labels.add("2");
  paper.words.clear();
  labels.draw_oldest_first(paper);
  expect(paper.words == "12");
}

void music() {
  constexpr takt::TrackId theme{1};
  const takt::Game game{
      .tracks{{theme, {.file = "theme.ogg", .loop_start = 1s, .loop_end = 2s, .loops = true}}}};
  const takt::Track& track = game.tracks.at(theme);
  expect(track.loop_end == 2s && !takt::Track{}.loop_end && takt::Track{}.loops);

  takt::World world;
  takt::Audio& audio = world.make<takt::Audio>();
  takt::Music& music = audio.music();
  const auto half_a_second = [&] {
    for (int frame = 0; frame < 30; ++frame) world.step();
  };
  const takt::Clip clip{.id{}, .pan = -1, .pitch = 2};
  world.make<takt::Note>(audio, clip);
  music.play(theme, 1s, 0.5F);
  half_a_second();
  const takt::HeldTrack held = music.held().at(0);
  expect(held.id == theme && close_to(held.position.count(), 0.5) && held.volume > 0 && held.volume < 0.5F);
  expect(close_to(audio.held().at(0).position.count(), 0.5) && takt::Clip{} > clip &&
         takt::Tone{1} < takt::Tone{2});
  music.pause();
  half_a_second();
  music.resume();
  expect(music.held() == std::vector{held} && music.track() == theme);
  music.stop(250ms);
  half_a_second();
  expect(music.held().empty() && !music.track());
}

}  // namespace second::games

void second::use_games(const Paths& paths) {
  games::options_screen();
  games::plain_input();
  games::typed_files(paths);
  games::drawing();
  games::music();
}
