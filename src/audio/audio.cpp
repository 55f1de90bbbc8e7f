#include "takt/audio.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <utility>

#include "audio/audio_time.hpp"
#include "takt/error.hpp"

namespace takt {
namespace {

void check_amounts(std::initializer_list<float> amounts) {
  for (const float amount : amounts)
    if (!std::isfinite(amount) || amount < 0)
      detail::fail(
          "A sound's pitch, before and after its slide, its length and its volume must be finite and not "
          "negative.");
}

Sound checked_sound(const Sound& sound) {
  if (const auto* tone = std::get_if<Tone>(&sound))
    check_amounts({tone->hertz, tone->hertz + tone->slide, tone->seconds, tone->volume});
  if (const auto* clip = std::get_if<Clip>(&sound)) {
    check_amounts({clip->volume, clip->pitch});
    if (clip->pitch < 1.0F / 16 || clip->pitch > 16)
      detail::fail("A clip's pitch is a factor from 1/16 to 16, where 1 plays it as recorded.");
    if (std::isnan(clip->pan)) detail::fail("A clip's pan must be a number: -1 is left, and 1 is right.");
  }
  return sound;
}

}  // namespace

void Audio::play(const Sound& sound) {
  started_.emit(checked_sound(sound));
  const detail::Scheduler& scheduler = runtime().state->scheduler;
  if (scheduler.in_frame()) return;
  if (std::exchange(late_frame_, scheduler.frame()) != scheduler.frame()) late_.clear();
  late_.push_back(sound);
}

std::vector<Sound> detail::sounds_after_step(const Audio& audio) {
  if (audio.late_frame_ != audio.runtime().state->scheduler.frame()) return {};
  return {audio.late_.begin(), audio.late_.end()};
}

std::vector<HeldSound> Audio::held() const {
  std::vector<HeldSound> sounds;
  for (const Note& note : notes_) {
    if (!note.visible()) continue;
    const std::int64_t frames = std::max<std::int64_t>(detail::frames_run(note.node()) - note.start_, 0);
    sounds.emplace_back(note.held_).position = detail::length_of_frames(frames, note.node());
  }
  return sounds;
}

Note::Note(Audio& audio, const Sound& sound)
    : Member(nullptr), held_{++audio.last_id_, checked_sound(sound)}, start_(detail::frames_run(node())) {
  audio.notes_.push(*this);
}

}  // namespace takt
