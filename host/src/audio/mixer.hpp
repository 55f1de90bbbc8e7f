#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "audio/limiter.hpp"
#include "audio/voice.hpp"
#include "takt/audio.hpp"
#include "takt/game.hpp"

namespace takt::host {

/// A clip or track that the game does not list is an `Error`.
void check_sounds(const Audio& audio, const Game& game);

/// Turns what a world's `Audio` asks for into samples. It knows no device and no clock: `mix` runs on the
/// audio thread, and the rest on the game's.
///
/// Notes and tracks run on by themselves, so a game that stalls does not break them. One is moved only when
/// its position in the world jumps.
class Mixer {
 public:
  /// Loads all of the game's clips and tracks.
  Mixer(const Game& game, int rate);

  /// Each from 0 to 1.
  void set_volumes(float music, float effects);

  /// Call after each step that is to be heard.
  void play(const Audio& audio);
  /// As `play`, but only for the notes and the music.
  void follow(const Audio& audio);
  /// Plays one sound once.
  void play(const Sound& sound);
  /// Call after a step that is not heard: the notes fade out, and the music does not jump ahead.
  void skip(const Audio& audio);
  /// Fades the notes and the music out, until the next `play`.
  void release_held();
  /// Fades everything out.
  void release_all();
  [[nodiscard]] bool silent() const;

  /// Adds to `levels`, which are left and right in turn.
  void mix(std::span<std::int16_t> levels) noexcept;

 private:
  static constexpr std::size_t most_effects = 64;

  struct LoadedTrack {
    SoundFile file;
    std::optional<SoundLoop> loop;
    Seconds begun{};  // the position in the world at which it last started again
  };
  struct Channel {
    std::shared_ptr<Voice> voice;
    float volume = 0;  // the game's
    bool music = false;
  };
  /// What a voice follows.
  struct Followed {
    std::shared_ptr<Voice> voice;
    Seconds position{};  // in the world, when last seen
    bool sounds = true;
  };

  void follow(const std::vector<HeldSound>& notes);
  void follow(const std::vector<HeldTrack>& tracks);
  [[nodiscard]] std::vector<HeldTrack> in_their_files(std::vector<HeldTrack> tracks);
  [[nodiscard]] bool goes_on(const Followed& followed, Seconds position) const;
  [[nodiscard]] Seconds entry_at(Seconds position) const;
  std::shared_ptr<Voice> start(const Sound& sound, bool held, Seconds position);
  void add(Channel channel);
  void apply_volumes();
  void drop_finished();
  void mix_block() noexcept;

  int rate_;
  Seconds frame_;
  std::map<ClipId, SoundFile> clips_;
  std::map<TrackId, LoadedTrack> tracks_;
  float music_volume_ = 1;
  float effects_volume_ = 1;
  std::vector<std::pair<HeldSound, Followed>> notes_;
  std::map<TrackId, Followed> music_;
  bool crowded_ = false;

  std::mutex mutex_;  // for the game's thread to change the list of channels, and the audio thread to read it
  std::vector<Channel> channels_;

  Limiter limiter_;
  Limiter::Block block_;
  std::size_t used_ = block_.size();
};

}  // namespace takt::host
