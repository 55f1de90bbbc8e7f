#pragma once

#include <initializer_list>
#include <string>

#include "tower/stage.hpp"

namespace tower {

// draw_scenery.cpp
/// The layers of the background, each moving less with `eye` the further away it is.
void draw_sky(takt::Canvas& canvas, Vec2 eye, double seconds);
/// The tower from afar, with its lamp from out, at 0, to lit, at 1.
void draw_vista(takt::Canvas& canvas, float light);
void draw_tiles(takt::Canvas& canvas, const Stage& stage);

// draw_figures.cpp
void draw_figures(takt::Canvas& canvas, const Stage& stage);
void draw_heart(takt::Canvas& canvas, Vec2 at, takt::Color fill);
void draw_spark(takt::Canvas& canvas, Vec2 at, float width = 1);

// draw_hud.cpp
void draw_hud(takt::Canvas& canvas, const Stage& stage);
std::string clock_text(double seconds);
std::string controls_text(const takt::Seat& seat);

inline void shape(takt::Canvas& canvas, std::initializer_list<Vec2> corners, takt::Color fill) {
  canvas.polygon({corners.begin(), corners.size()}, fill);
}

}  // namespace tower
