// An options screen with a volume, a setting of the game's own, rebinding and a name, and the loop that
// serves it when there is no host.

#include <string>
#include <takt/gameplay.hpp>

using takt::Action;

inline constexpr takt::Action jump{0, "jump"};
inline constexpr takt::Setting<bool> screen_shake{0, "screen_shake", true};

struct Profile {
  std::string name;
};

struct OptionsScreen : takt::Scene<Profile> {
  takt::Task<> run() override {
    co_await input()[Action::left].pressed();
    takt::Seat& player = input().last_used();  // whoever pressed it, on whichever machine
    player.set(takt::setting::music_volume, player.setting(takt::setting::music_volume) - 0.1F);
    player.set(screen_shake, !player.setting(screen_shake));

    co_await player[Action::confirm].pressed();
    message = "Press a key for jump";
    const takt::Rebinding result = co_await player.rebind(jump);
    message = "";
    if (result.conflicts_with(Action::up)) message = "That was a key for up.";
    if (result.outcome == takt::Rebinding::Outcome::refused) message = "That key is needed.";

    const bool accepted = co_await player.edit_text(shared().name, 12);
    if (!accepted) shared().name = "Nobody";
  }

  void draw(takt::Canvas& canvas) const override {
    canvas.text("Jump: " + input().seat(canvas.viewer().seat()).control_name(jump), {20, 20});
    canvas.text(message, {20, 60});
    canvas.text(shared().name, {20, 100});
  }

  const char* message = "";
};

int main() {
  takt::Game game{.name = "options"};
  game.scenes.add<OptionsScreen>("options");
  game.bindings.bind(jump, takt::Key::z).bind(jump, takt::PadButton::a);
  game.settings.add(screen_shake);
  takt::Simulation simulation{game};

  takt::InputMapper mapper{game.bindings, game.settings};
  const auto step = [&] {
    simulation.step(mapper.take());
    mapper.serve(simulation.requests());
  };

  for (const takt::Key key : {takt::Key::left, takt::Key::enter, takt::Key::w, takt::Key::enter}) {
    if (mapper.typing()) mapper.text("Zoë");
    for (const bool down : {true, false}) {
      mapper.key(key, down);
      step();
    }
  }
  const bool changed = mapper.settings().get(takt::setting::music_volume) == 0.9F &&
                       !mapper.settings().get(screen_shake) && mapper.control_name(jump, 0, {}) == "W";
  return changed && simulation.finished() && simulation.shared<Profile>().name == "Zoë" ? 0 : 1;
}
