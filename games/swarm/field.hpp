#pragma once

#include <box2d/box2d.h>

#include <cstdint>
#include <string_view>

#include "takt/audio.hpp"
#include "takt/canvas.hpp"
#include "takt/controls.hpp"
#include "takt/stage.hpp"
#include "takt/toolkit.hpp"

namespace swarm {

using takt::Vec2;

inline constexpr takt::Rect screen{0, 0, 960, 540};
inline constexpr float boss_radius = 34;
inline constexpr int phase_health = 260;
inline constexpr int full_hull = 6;

enum class Hue : std::uint8_t { rose, amber, violet, ice };

struct Bullet {
  Vec2 position;
  Vec2 velocity;
  float curl = 0;  // turns of its heading in a second
  Hue hue = Hue::rose;
  bool spent = false;
};

struct Ship {
  takt::Smooth<Vec2> position = Vec2{480, 470};
  Vec2 aim{0, -1};
  int hull = full_hull;
  int crystals = 0;
  bool shielded = false;
  takt::Pulse struck;
};

struct Boss {
  takt::Smooth<Vec2> position = Vec2{480, -60};
  int phase = 0;
  int health = 0;
  float charge = 0;  // from 0 to 1 before its heavy attack
  bool stunned = false;
};

struct Minion {
  takt::Smooth<Vec2> position;
  int health = 8;
};

struct Rock {
  b2Body* body = nullptr;
  float radius = 0;
  bool crystal = false;
};

/// A rock has begun to touch the ship or the boss.
struct Contact {
  takt::Handle<Rock> rock;
  bool with_ship;
};

/// The rocks and their Box2D world, all in the arena.
class Rocks final : b2ContactListener {
 public:
  Rocks();

  takt::Handle<Rock> add(Vec2 position, Vec2 velocity, float radius, bool crystal);
  /// False if the rock is gone already.
  bool destroy(takt::Handle<Rock> handle);
  void step(float seconds, Vec2 ship, Vec2 boss);

  static Vec2 position_of(const Rock& rock);
  static Vec2 velocity_of(const Rock& rock);
  static void push(Rock& rock, Vec2 change_of_velocity);

  takt::Pool<Rock> pool;
  takt::Events<Contact> contacts;

 private:
  void BeginContact(b2Contact* contact) override;

  b2World physics_{{0, 0}};
  b2Body* ship_;
  b2Body* boss_;
  takt::vector<takt::Handle<Rock>> handles_;  // by the index in a body's user data
  takt::vector<std::uintptr_t> free_indices_;
};

/// All that stands still in a hit-stop, and crawls in slow motion.
struct Field {
  Ship ship;
  Boss boss;
  takt::Pool<Minion> minions;
  takt::vector<Bullet> bullets;
  takt::vector<Bullet> shots;
  Rocks rocks;
  takt::Smooth<float> seconds;
  std::string_view banner;
  takt::Pulse impact;    // asks for a hit-stop
  takt::Pulse collapse;  // asks for slow motion
};

inline bool near(Vec2 a, Vec2 b, float reach) { return dot(a - b, a - b) < reach * reach; }

void add_bullet_systems(takt::Stage<Field>& stage);
void add_rock_systems(takt::Stage<Field>& stage);

/// Each ends when its ship or boss is destroyed.
takt::Task<> fly_ship(Field& field, const takt::Controls& input, takt::Audio& audio);
takt::Task<> run_boss(Field& field, takt::Audio& audio);

/// Where Box2D cannot use the arena, has the world refuse snapshots and say why.
void check_box2d_memory(takt::World& world);

void draw(const Field& field, takt::Canvas& canvas);

}  // namespace swarm
