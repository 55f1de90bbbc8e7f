#pragma once

#include "takt/canvas.hpp"

// Cold dusk for the tower, and warm light for all that helps.
namespace tower::color {

inline constexpr takt::Color night = takt::rgb(0x14122b);
inline constexpr takt::Color shadow = takt::rgb(0x231f45);
inline constexpr takt::Color stone = takt::rgb(0x3b3a6b);
inline constexpr takt::Color slate = takt::rgb(0x5c5c94);
inline constexpr takt::Color mist = takt::rgb(0xaeaad6);
inline constexpr takt::Color violet = takt::rgb(0xa55fd6);
inline constexpr takt::Color moss = takt::rgb(0x3f9e8c);
inline constexpr takt::Color mint = takt::rgb(0x6fe3c1);
inline constexpr takt::Color wood = takt::rgb(0xb5764f);
inline constexpr takt::Color coral = takt::rgb(0xf2616b);
inline constexpr takt::Color flame = takt::rgb(0xff8a3d);
inline constexpr takt::Color gold = takt::rgb(0xffcf5c);
inline constexpr takt::Color cream = takt::rgb(0xfff3dc);

}  // namespace tower::color
