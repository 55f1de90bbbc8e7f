#pragma once

#include <list>

#include "grove/shared.hpp"

namespace grove {

class Room;

struct Figure {
  Figure(const kit::Sheet& sheet, Vec2 place, std::string_view tag) : sprite(sheet), position(place) {
    sprite.loop(tag);
  }

  [[nodiscard]] Vec2 at() const { return position.get(); }
  [[nodiscard]] Rect box() const { return Rect::around(at(), size); }
  /// Moves for one frame, at so many pixels a second.
  void walk(const kit::Grid& grid, Vec2 velocity);
  void draw(takt::Canvas& canvas, takt::Color tint = {}) const;

  kit::Sprite sprite;
  takt::Smooth<Vec2> position;
  Vec2 size{10, 10};
  int hearts = 0;
  bool blinking = false;
};

struct Hero : Figure {
  Hero(const kit::Sheet& sheet, Vec2 place, takt::Seat& player)
      : Figure(sheet, place, "stand"), seat(player) {}

  takt::Seat& seat;
  takt::Pulse struck;
};

/// A slime or the toadstool, by its object's class.
struct Foe : Figure {
  Foe(Room& home, const kit::MapObject& object);

  Task<> run();
  Task<> chase(float speed);
  Task<> rage();
  Task<> take_blows();

  Room& room;
  bool is_boss;
};

struct Spore : Figure {
  Spore(Room& home, Vec2 place, Vec2 flight);
  bool update();

  Room& room;
  Vec2 velocity;
};

/// One map, with all that lives in it.
class Room final : public takt::Scene<Shared> {
 public:
  [[nodiscard]] const Assets& assets() const { return *shared().assets; }
  [[nodiscard]] const kit::TileMap& map() const { return assets().rooms.at(shared().progress.room); }
  /// One who is down, or in a menu, is left alone.
  [[nodiscard]] bool is_in_play(const Hero& hero) const {
    return hero.hearts > 0 && !ui_.busy(hero.seat.index());
  }
  [[nodiscard]] const Hero* nearest_hero(Vec2 point) const;
  /// True if a hero is there.
  bool strike(const Rect& area);
  void beep(float hertz, float rise, takt::Wave wave = takt::Wave::square);

  kit::Grid grid;
  std::list<Hero> heroes;
  takt::Actors<Figure> coins;
  takt::Actors<Spore> spores;

 private:
  // room.cpp
  void enter() override;
  Task<> run() override;
  Task<> celebrate();
  [[nodiscard]] bool gate_is_open() const;
  [[nodiscard]] bool hero_is_in(std::string_view type) const;

  // hero.cpp
  Task<> attend(takt::Seat& seat);
  Task<> move(Hero& hero);
  Task<> act(Hero& hero);
  Task<> suffer(Hero& hero);
  Task<> pause(Hero& hero);
  Task<> leave_game(Hero& hero);

  // village.cpp
  Task<> talk_to_elder(Hero& hero);
  Task<> shop(Hero& hero);

  // draw.cpp
  void draw(takt::Canvas& canvas) const override;
  void draw_purse_and_hearts(takt::Canvas& canvas) const;

  kit::Ui ui_;
  std::vector<const kit::MapObject*> gates_;
  takt::Actors<Figure> villagers_;
  takt::Actors<Foe> foes_;
  float darkness_ = 1;
  float banner_ = 1;
};

}  // namespace grove
