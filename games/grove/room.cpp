#include "grove/room.hpp"

#include <algorithm>
#include <cmath>

namespace grove {

void Figure::walk(const kit::Grid& grid, Vec2 velocity) {
  position.set(kit::slide(grid, box(), velocity * static_cast<float>(takt::dt())).center);
  if (std::abs(velocity.x) > 1) sprite.mirrored = velocity.x < 0;
}

void Room::enter() {
  grid = {map().tile_size, [this, walls = map().grid()](kit::Cell cell) {
            const Vec2 middle = walls.center_of(cell);
            const auto closes = [&](const kit::MapObject* gate) {
              return gate->area.contains(middle) && !gate_is_open();
            };
            if (!map().area.contains(middle) || std::ranges::any_of(gates_, closes))
              return kit::Ground::solid;
            return walls.at(cell);
          }};
  gates_ = map().objects_of("gate");
  for (const kit::MapObject& object : map().layer("Figures").objects) {
    if (object.type == "slime" || object.type == "toadstool") foes_.add(*this, object);
    if (object.type == "elder" || object.type == "trader")
      villagers_.add(assets().figures, object.place, object.type);
  }
  for (std::size_t seat = 0; seat < takt::Input::seat_count; ++seat)
    scope().spawn(&Room::attend, this, input().seat(seat));
  scope().spawn(sound_menus, ui_, audio());
  saves().name_autosaves(map().properties.text("title"));
}

Task<> Room::run() {
  co_await takt::tween(darkness_, 0, 400ms);
  scope().spawn([this]() -> Task<> { co_await takt::tween(banner_, 0, 3s, takt::ease::in_cubic); });
  if (shared().progress.room + 1 == assets().rooms.size()) co_return co_await celebrate();

  co_await takt::until([&] { return hero_is_in("exit"); });
  co_await takt::tween(darkness_, 1, 400ms);
  ++shared().progress.room;
  saves().checkpoint(checkpoint_of(shared().progress));
  co_await takt::forever();
}

Task<> Room::celebrate() {
  co_await takt::until([&] { return foes_.empty(); });
  shared().won = true;
  spores.clear();
  for (const float hertz : {392.0F, 523.0F, 659.0F, 784.0F}) {
    beep(hertz, 1, takt::Wave::triangle);
    co_await takt::wait(250ms);
  }
  co_await ui_.say(input(), "The end",
                   "The toadstool is gone, and the grove can breathe again. Thank you for playing!");
  if (together().is_shared()) co_return;
  scenes().replace<Title>();
  co_await takt::forever();
}

bool Room::gate_is_open() const { return shared().progress.has_quest && foes_.empty(); }

bool Room::hero_is_in(std::string_view type) const {
  for (const kit::MapObject* object : map().objects_of(type)) {
    if (std::ranges::any_of(heroes, [&](const Hero& hero) { return hero.box().overlaps(object->area); }))
      return true;
  }
  return false;
}

const Hero* Room::nearest_hero(Vec2 point) const {
  const Hero* nearest = nullptr;
  for (const Hero& hero : heroes) {
    if (is_in_play(hero) &&
        (!nearest || kit::distance(hero.at(), point) < kit::distance(nearest->at(), point)))
      nearest = &hero;
  }
  return nearest;
}

bool Room::strike(const Rect& area) {
  bool hit = false;
  for (Hero& hero : heroes) {
    if (!is_in_play(hero) || !hero.box().overlaps(area)) continue;
    hero.struck.emit();
    hit = true;
  }
  return hit;
}

void Room::beep(float hertz, float rise, takt::Wave wave) {
  audio().play(takt::Tone{
      .hertz = hertz, .seconds = 0.15F, .wave = wave, .volume = 0.25F, .slide = hertz * (rise - 1)});
}

}  // namespace grove
