#include "digest.hpp"
#include "paused.hpp"
#include "swarm/field.hpp"
#include "swarm/game.hpp"
#include "takt/scene.hpp"

namespace swarm {
namespace {

using namespace std::chrono_literals;
using takt::Action;
using takt::Task;

std::uint64_t digest(const Field& field) {
  games::Digest sum;
  sum.add(field.ship.aim, field.ship.shielded, field.boss.position.get(), field.boss.charge,
          field.boss.stunned);
  for (const auto* list : {&field.bullets, &field.shots})
    for (const Bullet& bullet : *list) sum.add(bullet.position, bullet.velocity);
  for (const Minion& minion : field.minions) sum.add(minion.position.get(), minion.health);
  for (const Rock& rock : field.rocks.pool) sum.add(Rocks::position_of(rock), Rocks::velocity_of(rock));
  return sum.value();
}

void watch(const Field& field, const takt::Stage<Field>& stage) {
  takt::watch("ship.x", field.ship.position.get().x);
  takt::watch("ship.y", field.ship.position.get().y);
  takt::watch("ship.hull", field.ship.hull);
  takt::watch("ship.struck", field.ship.struck);
  takt::watch("ship.crystals", field.ship.crystals);
  takt::watch("boss.phase", field.boss.phase);
  takt::watch("boss.health", field.boss.health);
  takt::watch("boss.stunned", field.boss.stunned);
  takt::watch("bullets", [&] { return field.bullets.size(); });
  takt::watch("minions", [&] { return field.minions.size(); });
  takt::watch("rocks", [&] { return field.rocks.pool.size(); });
  takt::watch("skipped", [&] { return stage.skipped(); });
  takt::watch("digest", [&] { return digest(field); });
}

// The fight has a scope of its own, so the scene can stop and slow its time from outside.
class Battle final : public takt::Scene<> {
  void enter() override {
    fight_.set_name("fight");
    auto& stage = fight_.make<takt::Stage<Field>>("field", field_);
    add_bullet_systems(stage);
    add_rock_systems(stage);
    stage.start(takt::Phase::physics);
    watch(field_, stage);
    scope().spawn(&Battle::hit_stop, this);
    scope().spawn(&Battle::slow_motion, this);
  }

  void handle_input() override {
    if (input()[Action::pause].pressed()) scenes().push<games::Paused>();
  }

  Task<> run() override {
    co_await fight_.spawn(&Battle::duel, this);
    co_await takt::wait(1.5s);
    co_await input()[Action::confirm].pressed();
    scenes().replace<Battle>();
    co_await takt::forever();
  }

  Task<> duel() {
    auto fallen = co_await takt::any(run_boss(field_, audio()), fly_ship(field_, input(), audio()));
    field_.banner =
        fallen.index() == 0 ? "The swarm is broken. Space plays again." : "Lost. Hold Backspace to undo it.";
  }

  Task<> hit_stop() {
    for (;;) {
      co_await field_.impact;
      const takt::PauseToken stop = fight_.pause();
      co_await takt::wait_frames(8);
    }
  }

  Task<> slow_motion() {
    for (;;) {
      co_await field_.collapse;
      fight_.set_speed(0.25);
      co_await takt::wait(1.5s);
      fight_.set_speed(1);
    }
  }

  void draw(takt::Canvas& canvas) const override { swarm::draw(field_, canvas); }

  takt::Scope fight_;
  Field& field_ = fight_.make<Field>();
};

}  // namespace

takt::Game game() {
  takt::Game game{.name = "swarm", .prepare = check_box2d_memory};
  game.scenes.add<Battle>("battle");
  return game;
}

}  // namespace swarm
