#include "takt/audio.hpp"

#include <cmath>
#include <initializer_list>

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
  if (const auto* clip = std::get_if<Clip>(&sound)) check_amounts({clip->volume});
  return sound;
}

}  // namespace

void Audio::play(const Sound& sound) { started_.emit(checked_sound(sound)); }

std::vector<HeldSound> Audio::held() const {
  std::vector<HeldSound> sounds;
  for (const Note& note : notes_)
    if (note.visible()) sounds.push_back(note.held_);
  return sounds;
}

Note::Note(Audio& audio, const Sound& sound)
    : Member(nullptr), held_{++audio.last_id_, checked_sound(sound)} {
  audio.notes_.push(*this);
}

}  // namespace takt
