#include <takt/stage.hpp>
#include <takt/takt.hpp>

struct Arrow {
  float x = 0;
};

struct Orc {
  float x = 0;
  int health = 3;
};

struct Battle {
  takt::vector<Arrow> arrows;
  takt::Pool<Orc> orcs;
};

// An action. If an earlier one has removed the orc, it is skipped.
struct Wound {
  takt::Handle<Orc> orc;

  Orc* target(Battle& battle) const { return battle.orcs.get(orc); }
  void apply(Battle& battle, Orc& victim) const {
    if (--victim.health == 0) battle.orcs.remove(orc);
  }
};

// Two systems. They run together, on any threads, and see the battle as it was before either.
void fly(const Battle& /*battle*/, Arrow& arrow, takt::Tick& tick) {
  arrow.x += static_cast<float>(tick.random(50, 70) * tick.dt());
}

void strike(const Battle& battle, takt::Handle<Orc> handle, const Orc& orc, takt::Tick& /*tick*/,
            takt::ActionBuffer<Wound>& actions) {
  for (const Arrow& arrow : battle.arrows)
    if (arrow.x >= orc.x) actions.push(Wound{handle});
}

int main() {
  takt::World world;
  auto& battle = world.make<Battle>();
  battle.arrows.resize(1000);
  battle.orcs.add(10.0F);

  auto& stage = world.make<takt::Stage<Battle>>("battle", battle);
  stage.add_update("fly", &Battle::arrows, fly);
  stage.add_each("strike", &Battle::orcs, strike);
  stage.start(takt::Phase::physics);

  for (int i = 0; i < 60; ++i) world.step();
  return battle.orcs.empty() && stage.applied() == 3 && stage.skipped() > 0 ? 0 : 1;
}
