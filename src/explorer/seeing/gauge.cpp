#include "explorer/seeing/gauge.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace takt::detail::explorer {
namespace {

// A step of the grid is what a position covers in about this many frames, and a fact's step in that many.
constexpr double frames_per_place = 12;
constexpr double frames_per_fact = 32;

double power_of_two_below(double value) { return std::ldexp(1.0, std::ilogb(value)); }

}  // namespace

void Gauge::note_frame(double now) {
  if (hinted || kind == WatchView::Kind::boolean || kind == WatchView::Kind::pulse || !std::isfinite(now))
    return;
  record.low = record.frames == 0 ? now : std::min(record.low, now);
  record.high = record.frames == 0 ? now : std::max(record.high, now);
  ++record.frames;
  const double change = now - std::exchange(last, now).value_or(now);
  const bool changed = change != 0 && std::isfinite(change);
  if (std::exchange(just_changed, changed) && changed) ++record.glides;
  if (!changed) return;
  moved = true;
  ++record.changes;
  if (change > 0) ++record.rises;
  record.exponents += std::ilogb(change);
}

bool Gauge::end_twin(bool second) {
  const std::optional<double> other = std::exchange(first_end, second ? std::nullopt : last);
  if (!second) return false;
  const bool has_moved = std::exchange(moved, false);
  if (!other || !last) return false;
  ++record.twins;
  if (has_moved) ++record.moved;
  if (*other != *last) ++record.steered;
  // A new verdict gives the number's facts new keys, so each needs twice the evidence of the last.
  if (record.moved < std::max<std::size_t>(4, 2 * moved_when_judged)) return false;
  moved_when_judged = record.moved;
  judge();
  return true;
}

void Gauge::judge() {
  const bool whole = kind == WatchView::Kind::integer;
  const double usual_change =
      std::ldexp(1.0, static_cast<int>(std::lround(static_cast<double>(record.exponents) /
                                                   static_cast<double>(record.changes))));
  const bool glides = 2 * record.glides > record.changes;
  const bool often = 4 * record.moved > record.twins;
  const bool steered = 4 * record.steered > record.moved;
  const bool one_way = 16 * std::min(record.rises, record.changes - record.rises) < record.changes;
  // What it covers in some frames, but no more than a share of its range.
  const auto step_for = [&](double frames, double shares) {
    const double wide = std::min(usual_change * frames * 1.5, (record.high - record.low) / shares);
    return glides && wide > usual_change ? power_of_two_below(wide) : usual_change;
  };

  grid = 0;
  steering = static_cast<double>(record.steered) / static_cast<double>(record.twins);
  if (whole && usual_change > 0x1p20) {
    role = 2 * record.changes > record.frames ? Role::ignored : Role::digest;
    step = 0;
  } else if (one_way && (often || (glides && !steered))) {
    role = Role::timer;
    step = glides ? usual_change * frames_per_fact : usual_change;
  } else {
    role = glides || often ? Role::motion : Role::value;
    step = whole && !glides ? 0 : step_for(frames_per_fact, 4);
    if (steered && role == Role::motion) grid = step_for(frames_per_place, 12);
  }
}

}  // namespace takt::detail::explorer
