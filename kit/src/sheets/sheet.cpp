#include "takt/kit/sheet.hpp"

#include <cmath>

#include "files/lookup.hpp"

namespace takt::kit {
namespace {

using Direction = Sheet::Tag::Direction;

/// A tag's frames as steps, for ever. A ping-pong shows the frame at each turn once.
struct Steps {
  explicit Steps(const Sheet::Tag& of) : tag(of) {}

  [[nodiscard]] std::size_t frame(std::size_t step) const noexcept {
    const std::size_t along = step % period < count ? step % period : period - (step % period);
    const bool backwards =
        tag.direction == Direction::reverse || tag.direction == Direction::pingpong_reverse;
    return backwards ? tag.last - along : tag.first + along;
  }

  /// The milliseconds of that many.
  [[nodiscard]] std::int64_t time_of(std::size_t steps, const Sheet& sheet) const {
    std::int64_t time = 0;
    for (std::size_t step = 0; step < period; ++step)
      time += sheet.frames.at(frame(step)).milliseconds *
              static_cast<std::int64_t>((steps / period) + (step < steps % period ? 1 : 0));
    return time;
  }

  const Sheet::Tag& tag;
  std::size_t count = tag.last - tag.first + 1;
  bool turns = tag.direction >= Direction::pingpong && count > 1;
  std::size_t period = turns ? (2 * count) - 2 : count;
  std::size_t passes = tag.repeats > 0 ? static_cast<std::size_t>(tag.repeats) : 1U + (turns ? 1U : 0U);
  std::size_t in_one_play = turns ? 1 + (passes * (count - 1)) : passes * count;
};

}  // namespace

const Sheet::Tag& Sheet::tag(std::string_view name) const { return named(tags, name, file, "tag"); }

std::optional<Sheet::Slice::Key> Sheet::slice(std::string_view name, std::size_t frame) const {
  std::optional<Slice::Key> found;
  for (const Slice::Key& key : named(slices, name, file, "slice").keys)
    if (key.frame <= frame) found = key;
  return found && found->bounds.width > 0 && found->bounds.height > 0 ? found : std::nullopt;
}

Seconds Sheet::length_of(const Tag& tag) const {
  const Steps steps{tag};
  return std::chrono::milliseconds{steps.time_of(steps.in_one_play, *this)};
}

std::size_t Sheet::frame_at(const Tag& tag, Seconds time, bool loops) const {
  const Steps steps{tag};
  // A sum of frames' times may lie just below a whole millisecond.
  auto left = static_cast<std::int64_t>(std::max(time.count() * 1000, 0.0) + 1e-3);
  if (!loops && left >= steps.time_of(steps.in_one_play, *this)) return steps.frame(steps.in_one_play - 1);
  const std::int64_t round = steps.time_of(steps.period, *this);
  if (round <= 0) return tag.first;
  left %= round;
  std::size_t step = 0;
  while ((left -= frames[steps.frame(step)].milliseconds) >= 0) ++step;
  return steps.frame(step);
}

void Sheet::draw(Canvas& canvas, std::size_t frame, Vec2 center, SpriteStyle style) const {
  if (frame >= frames.size())
    throw Error{file + " has " + std::to_string(frames.size()) + " frames, and no frame " +
                std::to_string(frame) + '.'};
  const Frame& shown = frames[frame];
  const Vec2 size{shown.source.width, shown.source.height};
  Vec2 middle = shown.corner + ((size - shown.size) / 2);
  if (style.mirrored) middle.x = -middle.x;
  style.source = shown.source;
  canvas.sprite(image, Rect::around(Transform{center, 1, style.turns}.apply(middle), size), style);
}

}  // namespace takt::kit
