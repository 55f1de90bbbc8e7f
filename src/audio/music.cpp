#include "takt/music.hpp"

#include <algorithm>
#include <cmath>

#include "audio/audio_time.hpp"
#include "takt/error.hpp"
#include "takt/math.hpp"
#include "takt/rules.hpp"

namespace takt {

// A quarter of a sine wave, so that a crossfade is as loud in its middle as at its ends.
float Music::Layer::volume(double now) const noexcept {
  if (now >= fade_end) return to;
  const double turns = (now - fade_start) / (fade_end - fade_start) / 4;
  return static_cast<float>(to > from ? from + ((to - from) * sine(turns))
                                      : to + ((from - to) * sine(0.25 - turns)));
}

void Music::play(TrackId track, Seconds fade, float volume) { change_to(track, fade, volume); }

void Music::stop(Seconds fade) { change_to(std::nullopt, fade, 0); }

void Music::change_to(std::optional<TrackId> track, Seconds fade, float volume) {
  if (!std::isfinite(fade.count()) || fade.count() < 0 || !std::isfinite(volume) || volume < 0)
    detail::fail("The music's fade and volume must be finite and not negative.");
  detail::check_writable(*node().runtime, "Changing the music");

  const std::int64_t frame = clock_.frame(detail::frames_run(node()));
  const auto now = static_cast<double>(frame);
  // What a pause has silenced does not come back just to fade out.
  std::erase_if(
      layers_, [&](const Layer& layer) { return layer.over(now) || (clock_.paused() && layer.id != track); });
  if (track && std::ranges::find(layers_, *track, &Layer::id) == layers_.end())
    layers_.push_back({.id = *track, .start = frame});
  set_paused(false);

  const double end = now + (fade.count() * node().runtime->frames_per_second);
  for (Layer& layer : layers_) {
    layer.wanted = layer.id == track;
    if (const std::int64_t age = frame - layer.start;
        layer.wanted && age > std::exchange(layer.last_asked, age) + 1)
      layer.asked_anew = age;
    const float target = layer.wanted ? std::min(volume, 1.0F) : 0;
    if (target == layer.to && layer.fade_end <= end) continue;  // so a game may ask in every frame
    layer.from = layer.volume(now);
    layer.to = target;
    layer.fade_start = now;
    layer.fade_end = end;
  }
}

std::uint64_t Music::bit_of_top_scene() const {
  unsigned scenes = 0;
  for (const detail::ScopeNode& scope : node().children)
    scenes += scope.details && scope.details->value.is_scene ? 1U : 0U;
  return std::uint64_t{1} << std::min(scenes, 63U);
}

void Music::pause() {
  set_paused(true);
  pausers_ |= bit_of_top_scene();
}

// A scene that has not paused it speaks for those that have.
void Music::resume() {
  detail::check_writable(*node().runtime, "Changing the music");
  const std::uint64_t own = bit_of_top_scene();
  pausers_ = (pausers_ & own) != 0 ? pausers_ & (own - 1) : 0;
  if (pausers_ == 0 || detail::rules_before(Rules::version_3)) set_paused(false);
}

void Music::set_paused(bool paused) {
  detail::check_writable(*node().runtime, "Changing the music");
  if (!paused) pausers_ = 0;
  clock_.set_paused(detail::frames_run(node()), paused);
}

std::optional<TrackId> Music::track() const noexcept {
  const auto layer = std::ranges::find_if(layers_, &Layer::wanted);
  return layer == layers_.end() ? std::nullopt : std::optional{layer->id};
}

std::vector<HeldTrack> Music::held() const {
  std::vector<HeldTrack> tracks;
  if (!visible() || clock_.paused()) return tracks;
  const std::int64_t frame = clock_.frame(detail::frames_run(node()));
  const auto now = static_cast<double>(frame);
  for (const Layer& layer : layers_)
    if (!layer.over(now))
      tracks.push_back({layer.id, detail::length_of_frames(frame - layer.start, node()), layer.volume(now),
                        detail::length_of_frames(layer.asked_anew, node())});
  return tracks;
}

}  // namespace takt
