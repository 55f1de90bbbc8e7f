#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "takt/camera.hpp"
#include "takt/toolkit.hpp"
#include "tower/body.hpp"
#include "tower/palette.hpp"
#include "tower/shared.hpp"

// A level as it is being played.

namespace tower {

struct Stage;

inline constexpr int full_hearts = 3;
inline constexpr int moth_health = 6;

struct Hero {
  takt::Seat* seat = nullptr;
  takt::Color cloak{};
  Body body{.size = {18, 28}, .facing = 1};
  int hearts = full_hearts;
  int frames_in_air = 0;
  bool may_flap = false;
  bool in_play = true;
  bool blinking = false;
  float feet_before = 0;  // in the frame before, to tell a stomp from a collision
  float stretch = 0;      // above 0 it is drawn tall, and below 0 squashed
  takt::Pulse struck{};

  /// Throws it upwards, which is no jump: it cannot be cut short or repeated.
  void launch(float speed);
};

enum class Pose : std::uint8_t { resting, alert, active, dazed };

/// All that acts, except for the heroes. What it does is the task that it is made with.
struct Thing {
  using Behaviour = Task<> (*)(Thing&, Stage&);

  Thing(Stage& place, Behaviour what, Kind looks, const Body& shape)
      : stage(place), behaviour(what), kind(looks), body(shape) {}
  Task<> run() { return behaviour(*this, stage); }

  Stage& stage;
  Behaviour behaviour;
  Kind kind;
  Body body;
  Pose pose = Pose::resting;
  bool flashing = false;
};

struct Particle {
  takt::Smooth<Vec2> position;
  Vec2 velocity;
  takt::Color color;
  float life = 1;
};

struct SpeechBox {
  const Speech* speech = nullptr;
  std::size_t shown = 0;  // bytes
  bool more = false;      // the blinking marker
};

struct Stage {
  /// Fills the level, and starts its tasks in the current scope.
  Stage(const Level& map, Run& attempt, takt::Controls& controls, takt::Audio& speaker,
        const takt::Together& company);

  const Level& level;
  Run& run;
  takt::Controls& input;
  takt::Audio& audio;
  const takt::Together& together;
  takt::Scope& scope = takt::current_scope();

  takt::Camera camera{screen};
  std::deque<Hero> heroes;
  takt::Actors<Thing> lifts;
  takt::Actors<Thing> things;
  std::vector<Particle> particles;
  Vec2 checkpoint = level.start;
  std::optional<SpeechBox> box;
  std::optional<int> boss_health;
  bool talking = false;
  bool cleared = false;
  double seconds = 0;

  /// The heroes neither steer nor come to harm, and the clock stands.
  [[nodiscard]] bool at_ease() const { return talking || cleared; }
  [[nodiscard]] Vec2 nearest_hero(Vec2 point) const;
  [[nodiscard]] Hero* hero_touching(const Body& body);

  // effects.cpp
  void play(takt::ClipId clip, Vec2 where, float pitch = 1);
  void burst(Vec2 where, takt::Color color, int count, float speed = 160);
  void shake(float strength);
};

inline float elapsed() { return static_cast<float>(takt::dt()); }

// hero.cpp
Task<> live(Hero& hero, Stage& stage);
Task<> visit(Hero& hero, Stage& stage);
Task<> fall(Hero& hero, Stage& stage);
Task<> keep_together(Hero& one, Hero& other, Stage& stage);

// enemies.cpp
Task<> beetle(Thing& self, Stage& stage);
Task<> bat(Thing& self, Stage& stage);
Task<> gargoyle(Thing& self, Stage& stage);
/// Hurts the heroes that it touches, and ends when one lands on it.
Task<> stomped(Thing& self, Stage& stage);
void spit(Stage& stage, Vec2 from, Vec2 velocity);

// moth.cpp
Task<> moth(Thing& self, Stage& stage);

// props.cpp
Task<> spark(Thing& self, Stage& stage);
Task<> heart(Thing& self, Stage& stage);
Task<> wings(Thing& self, Stage& stage);
Task<> lantern(Thing& self, Stage& stage);
Task<> spring(Thing& self, Stage& stage);
Task<> lift(Thing& self, Stage& stage);
Task<> door(Thing& self, Stage& stage);

// dialogue.cpp
Task<> keeper(Thing& self, Stage& stage);
Task<> converse(Stage& stage);

// effects.cpp
Task<> follow_heroes(Stage& stage);
Task<> drift_particles(Stage& stage);

}  // namespace tower
