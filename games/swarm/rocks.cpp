#include <algorithm>

#include "swarm/field.hpp"

namespace swarm {
namespace {

constexpr float pixels_per_metre = 20;
constexpr std::size_t rock_count = 300;

b2Vec2 metres(Vec2 pixels) { return {pixels.x / pixels_per_metre, pixels.y / pixels_per_metre}; }
Vec2 pixels(b2Vec2 metres) { return Vec2{metres.x, metres.y} * pixels_per_metre; }

// Discs that never turn, so that Box2D needs no sine, which differs between C libraries.
b2Body* add_disc(b2World& physics, b2BodyType type, Vec2 position, float radius) {
  b2BodyDef definition;
  definition.type = type;
  definition.position = metres(position);
  definition.fixedRotation = true;
  definition.linearDamping = 0.25F;
  b2Body* body = physics.CreateBody(&definition);
  b2CircleShape shape;
  shape.m_radius = radius / pixels_per_metre;
  body->CreateFixture(&shape, 1)->SetRestitution(0.8F);
  return body;
}

struct AddRock {
  Vec2 position;
  float radius;
  bool crystal;

  void apply(Field& field) const {
    field.rocks.add(position, (screen.center() - position) / 12, radius, crystal);
  }
};

struct Push {
  takt::Handle<Rock> rock;
  Vec2 change;

  Rock* target(Field& field) const { return field.rocks.pool.get(rock); }
  void apply(Field& /*field*/, Rock& pushed) const { Rocks::push(pushed, change); }
};

struct Step {
  float seconds;

  void apply(Field& field) const {
    field.rocks.step(seconds, field.ship.position.get(), field.boss.position.get());
  }
};

void generate(const Field& field, takt::Tick& tick, takt::ActionBuffer<AddRock>& actions) {
  for (std::size_t count = field.rocks.pool.size(); count < std::min(rock_count, field.rocks.pool.size() + 3);
       ++count) {
    const Vec2 heading = takt::direction(tick.random());
    const float radius = tick.random(3.5F, 7.0F);
    actions.push(
        AddRock{screen.center() + Vec2{heading.x * 620, heading.y * 400}, radius, tick.random(1, 14) == 1});
  }
}

// Every two seconds a gust shoves each rock its own way, and herds strays back.
void gust(const Field& /*field*/, takt::Handle<Rock> handle, const Rock& rock, takt::Tick& tick,
          takt::ActionBuffer<Push>& actions) {
  if (tick.frame() % 120 != 0) return;
  const Vec2 place = Rocks::position_of(rock);
  const Vec2 home = screen.contains(place) ? Vec2{} : normalized(screen.center() - place) * 30;
  actions.push(Push{handle, home + takt::direction(tick.random()) * 26});
}

void step_physics(const Field& /*field*/, takt::Tick& tick, takt::ActionBuffer<Step>& actions) {
  actions.push(Step{static_cast<float>(tick.dt())});
}

}  // namespace

Rocks::Rocks()
    : ship_(add_disc(physics_, b2_kinematicBody, {-999, 0}, 13)),
      boss_(add_disc(physics_, b2_kinematicBody, {-999, 200}, boss_radius + 26)) {
  physics_.SetContactListener(this);
  physics_.SetContinuousPhysics(false);
}

takt::Handle<Rock> Rocks::add(Vec2 position, Vec2 velocity, float radius, bool crystal) {
  b2Body* body = add_disc(physics_, b2_dynamicBody, position, radius);
  body->SetLinearVelocity(metres(velocity));
  if (free_indices_.empty()) {
    free_indices_.push_back(handles_.size());
    handles_.emplace_back();
  }
  const std::uintptr_t index = body->GetUserData().pointer = free_indices_.back();
  free_indices_.pop_back();
  return handles_[index] = pool.add(body, radius, crystal);
}

bool Rocks::destroy(takt::Handle<Rock> handle) {
  const Rock* rock = pool.get(handle);
  if (!rock) return false;
  free_indices_.push_back(rock->body->GetUserData().pointer);
  physics_.DestroyBody(rock->body);
  return pool.remove(handle);
}

void Rocks::step(float seconds, Vec2 ship, Vec2 boss) {
  ship_->SetTransform(metres(ship), 0);
  boss_->SetTransform(metres(boss), 0);
  physics_.Step(seconds, 4, 2);
}

// Box2D is locked in mid-step, so a contact only signals.
void Rocks::BeginContact(b2Contact* contact) {
  b2Body* rock = contact->GetFixtureA()->GetBody();
  b2Body* other = contact->GetFixtureB()->GetBody();
  if (rock == ship_ || rock == boss_) std::swap(rock, other);
  if (other == ship_ || other == boss_)
    contacts.emit({handles_[rock->GetUserData().pointer], other == ship_});
}

Vec2 Rocks::position_of(const Rock& rock) { return pixels(rock.body->GetPosition()); }
Vec2 Rocks::velocity_of(const Rock& rock) { return pixels(rock.body->GetLinearVelocity()); }

void Rocks::push(Rock& rock, Vec2 change_of_velocity) {
  rock.body->ApplyLinearImpulseToCenter(metres(change_of_velocity * rock.body->GetMass()), true);
}

void add_rock_systems(takt::Stage<Field>& stage) {
  takt::System& step = stage.add("step physics", step_physics);
  stage.add("generate rocks", generate).before(step);
  stage.add_each("gust", [](Field& field) -> auto& { return field.rocks.pool; }, gust).before(step);
}

}  // namespace swarm
