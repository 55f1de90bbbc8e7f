#pragma once

namespace takt {

/// Maps the fraction of a tween's time that has passed, from 0 to 1, to the fraction of the distance covered.
using Easing = float (*)(float);

/// Curves that give the same bits on every platform. Each is exactly 0 up to 0, and exactly 1 from 1 on.
/// An `in` curve starts gently, an `out` curve ends gently, and `in_out` does both.
namespace ease {

float linear(float t) noexcept;

float in_quad(float t) noexcept;
float out_quad(float t) noexcept;
float in_out_quad(float t) noexcept;

float in_cubic(float t) noexcept;
float out_cubic(float t) noexcept;
float in_out_cubic(float t) noexcept;

float in_sine(float t) noexcept;
float out_sine(float t) noexcept;
float in_out_sine(float t) noexcept;

/// These overshoot once, by a tenth of the way at most.
float in_back(float t) noexcept;
float out_back(float t) noexcept;
float in_out_back(float t) noexcept;

/// These oscillate like a spring: `in` at the start, and `out` at the end.
float in_elastic(float t) noexcept;
float out_elastic(float t) noexcept;
float in_out_elastic(float t) noexcept;

/// These rebound three times, as a dropped ball does.
float in_bounce(float t) noexcept;
float out_bounce(float t) noexcept;
float in_out_bounce(float t) noexcept;

}  // namespace ease
}  // namespace takt
