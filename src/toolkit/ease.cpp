#include "takt/ease.hpp"

#include "takt/math.hpp"

namespace takt::ease {
namespace {

// Each family is one curve that starts gently. The other two forms are reflections of it.
using Curve = double (*)(double);

double straight(double t) noexcept { return t; }
double quad(double t) noexcept { return t * t; }
double cubic(double t) noexcept { return t * t * t; }
double quarter_wave(double t) noexcept { return 1 - static_cast<double>(sine((1 - t) / 4)); }
double back(double t) noexcept { return t * t * (2.7 * t - 1.7); }
double elastic(double t) noexcept { return quad(quad(t)) * static_cast<double>(sine(3.25 * t)); }

// Backwards in time it is a fall of two units, then hops of 2, 1 and 0.5 units under the same gravity.
double bounce(double t) noexcept {
  double time = (1 - t) * 5.5 + 2;
  double half_hop = 2;
  while (half_hop > 0.25 && time > 2 * half_hop) {
    time -= 2 * half_hop;
    half_hop /= 2;
  }
  return time * (2 * half_hop - time) / 4;
}

double pinned(Curve curve, double t) noexcept {
  if (t >= 1) return 1;
  return t > 0 ? curve(t) : 0;
}

float in(Curve curve, double t) noexcept { return static_cast<float>(pinned(curve, t)); }
float out(Curve curve, double t) noexcept { return static_cast<float>(1 - pinned(curve, 1 - t)); }
float in_out(Curve curve, double t) noexcept {
  return static_cast<float>(t < 0.5 ? pinned(curve, 2 * t) / 2 : 1 - pinned(curve, 2 - 2 * t) / 2);
}

}  // namespace

float linear(float t) noexcept { return in(straight, t); }

float in_quad(float t) noexcept { return in(quad, t); }
float out_quad(float t) noexcept { return out(quad, t); }
float in_out_quad(float t) noexcept { return in_out(quad, t); }

float in_cubic(float t) noexcept { return in(cubic, t); }
float out_cubic(float t) noexcept { return out(cubic, t); }
float in_out_cubic(float t) noexcept { return in_out(cubic, t); }

float in_sine(float t) noexcept { return in(quarter_wave, t); }
float out_sine(float t) noexcept { return out(quarter_wave, t); }
float in_out_sine(float t) noexcept { return in_out(quarter_wave, t); }

float in_back(float t) noexcept { return in(back, t); }
float out_back(float t) noexcept { return out(back, t); }
float in_out_back(float t) noexcept { return in_out(back, t); }

float in_elastic(float t) noexcept { return in(elastic, t); }
float out_elastic(float t) noexcept { return out(elastic, t); }
float in_out_elastic(float t) noexcept { return in_out(elastic, t); }

float in_bounce(float t) noexcept { return in(bounce, t); }
float out_bounce(float t) noexcept { return out(bounce, t); }
float in_out_bounce(float t) noexcept { return in_out(bounce, t); }

}  // namespace takt::ease
