#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstddef>
#include <numbers>
#include <span>
#include <vector>

// Measures of one side of the mixer's output.

namespace sound_test {

using Levels = std::vector<double>;

constexpr std::size_t sample_rate = 48000;
constexpr double turn = 2 * std::numbers::pi;

/// The amplitude at one pitch.
inline double strength(std::span<const double> samples, double hertz) {
  std::complex<double> sum;
  for (double time = 0; const double sample : samples)
    sum += sample * std::polar(1.0, turn * hertz * time++ / sample_rate);
  return 2 * std::abs(sum) / static_cast<double>(samples.size());
}

inline double peak(std::span<const double> samples) {
  double most = 0;
  for (const double sample : samples) most = std::max(most, std::abs(sample));
  return most;
}

/// Two samples of a sine give the third. This is the worst miss: a click, a lost sample or a jump in volume.
inline double worst_click(std::span<const double> samples, double hertz) {
  const double factor = 2 * std::cos(turn * hertz / sample_rate);
  double worst = 0;
  for (std::size_t at = 2; at < samples.size(); ++at)
    worst = std::max(worst, std::abs(samples[at] - (factor * samples[at - 1]) + samples[at - 2]));
  return worst;
}

}  // namespace sound_test
