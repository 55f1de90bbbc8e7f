#pragma once

#include <compare>
#include <cstdint>
#include <variant>
#include <vector>

#include "takt/detail/base/list.hpp"
#include "takt/detail/signals/member.hpp"
#include "takt/music.hpp"
#include "takt/outbox.hpp"
#include "takt/time.hpp"

// Sound for game logic. These are plain values in the world, which the host reads and plays.

namespace takt {

enum class Wave : std::uint8_t { sine, triangle, square, saw, noise };

/// A generated sound.
struct Tone {
  float hertz = 440;
  float seconds = 0.15F;  ///< how long it takes to fade out. As a `Note` it does not fade
  Wave wave = Wave::triangle;
  float volume = 0.5F;  ///< from 0 to 1
  float slide = 0;      ///< hertz to add in the course of `seconds`

  auto operator<=>(const Tone&) const = default;
};

/// Names a sound file of `Game::clips`. Choose the numbers yourself.
enum class ClipId : std::uint16_t {};

struct Clip {
  ClipId id{};
  float volume = 1;  ///< from 0 to 1
  float pan = 0;     ///< from -1 (left only) to 1 (right only). Values beyond are clamped
  float pitch = 1;   ///< from 1/16 to 16. At 2 it is an octave higher, and twice as fast

  auto operator<=>(const Clip&) const = default;
};

using Sound = std::variant<Tone, Clip>;
template <>
inline constexpr bool detail::is_effect<Sound> = true;

/// A `Note` as the host sees it. An equal value in the next frame is the same note, still held. After a
/// rollback, so is an equal `sound` whose `position` goes on.
struct HeldSound {
  std::uint64_t id = 0;
  Sound sound;
  Seconds position{};  ///< how long it has sounded. It is not compared

  bool operator==(const HeldSound& other) const { return id == other.id && sound == other.sound; }
};

class Audio;
class Note;

namespace detail {

/// The sounds played since the last frame ended, for example in a scene's `leave`. Normally the next step
/// starts them, but a game that is over takes no further step.
std::vector<Sound> sounds_after_step(const Audio& audio);

}  // namespace detail

/// Plays sounds and music. A `Simulation` has one. In a bare world, write `world.make<takt::Audio>()`.
class Audio {
 public:
  /// Plays a sound once. A pitch, length or volume that is negative or not finite is an `Error`.
  void play(const Sound& sound);

  [[nodiscard]] Music& music() noexcept { return music_; }
  [[nodiscard]] const Music& music() const noexcept { return music_; }

  /// For the host, after each step: the sounds that the frame started.
  [[nodiscard]] const Outbox<Sound>& started() const noexcept { return started_; }
  /// For the host: the notes that sound now.
  [[nodiscard]] std::vector<HeldSound> held() const;

 private:
  friend class Note;
  friend std::vector<Sound> detail::sounds_after_step(const Audio& audio);

  [[nodiscard]] const detail::Runtime& runtime() const { return *music_.node().runtime; }

  Outbox<Sound> started_;
  detail::List<Note> notes_;
  std::uint64_t last_id_ = 0;
  Music music_;
  vector<Sound> late_{music_.scope()};  // played after the frame `late_frame_`
  std::int64_t late_frame_ = 0;
};

/// A sound that plays for as long as this object lives, except while its scope is paused. A clip loops. Make
/// it a local of a task, or a member of something in the world.
class Note final : detail::Member, detail::Link<Note> {
 public:
  Note(Audio& audio, const Sound& sound);

 private:
  friend class Audio;
  friend class detail::List<Note, Note>;
  bool end_phase(unsigned /*phase*/) noexcept override { return false; }

  HeldSound held_;
  std::int64_t start_;  // in its scope's frames
};

}  // namespace takt
