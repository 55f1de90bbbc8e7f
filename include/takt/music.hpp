#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "takt/containers.hpp"
#include "takt/detail/scheduler/clock.hpp"
#include "takt/detail/signals/member.hpp"
#include "takt/time.hpp"

namespace takt {
namespace detail {
class Builder;
}

/// Names a piece of music of `Game::tracks`. Choose the numbers yourself.
enum class TrackId : std::uint16_t {};

/// A piece of music. It plays from its beginning to `loop_end`, and then from `loop_start` again and again.
/// Both are rounded to the nearest sample. If neither is given, an OGG file's own loop tags count.
struct Track {
  std::filesystem::path file{};  ///< OGG or WAV
  Seconds loop_start{};
  std::optional<Seconds> loop_end{};  ///< the end of the file, unless given
  bool loops = true;                  ///< false plays the whole file once
};

/// A track that sounds, as the host sees it in one frame.
struct HeldTrack {
  TrackId id{};
  Seconds position{};  ///< how long it has played, over all its loops
  float volume = 1;    ///< at this point of its fade
  /// The `position` at which the game last asked for it anew. A track that had ended by then starts again.
  Seconds asked_at{};

  bool operator==(const HeldTrack&) const = default;
};

/// Says which music plays; see `Audio::music`. It is state in the world, so it rewinds, and it outlasts the
/// scene that set it. No call waits. A fade or volume that is negative or not finite is an `Error`.
class Music final : detail::Member {
 public:
  /// Fades `track` to `volume`, from 0 to 1, and fades all others out. A track that is still audible
  /// continues from where it is, and any other starts from its beginning. This ends a pause.
  void play(TrackId track, Seconds fade = {}, float volume = 1);
  /// Fades all music out. This ends a pause.
  void stop(Seconds fade = {});

  /// Freezes the tracks and their fades until `resume`. If a scene and one above it have both paused them,
  /// both must resume.
  void pause();
  void resume();

  /// The track of the last `play`, until `stop`. Logic does not learn when a file ends.
  [[nodiscard]] std::optional<TrackId> track() const noexcept;

  /// For the host: the tracks that sound now, each at most once.
  [[nodiscard]] std::vector<HeldTrack> held() const;

 private:
  friend class Audio;
  friend class detail::Builder;

  // Times are frames of `clock_`.
  struct Layer {
    TrackId id{};
    std::int64_t start = 0;
    bool wanted = true;  // otherwise it ends with its fade
    float from = 0;
    float to = 0;
    double fade_start = 0;
    double fade_end = 0;
    std::int64_t asked_anew = 0;  // since `start`
    std::int64_t last_asked = 0;  // the same

    [[nodiscard]] float volume(double now) const noexcept;
    [[nodiscard]] bool over(double now) const noexcept { return !wanted && now >= fade_end; }
  };

  Music() : Member(nullptr) {}
  bool end_phase(unsigned /*phase*/) noexcept override { return false; }
  void change_to(std::optional<TrackId> track, Seconds fade, float volume);
  void set_paused(bool paused);
  [[nodiscard]] std::uint64_t bit_of_top_scene() const;

  vector<Layer> layers_{scope()};
  std::uint64_t pausers_ = 0;  // a bit for each place in the stack of scenes
  detail::Clock clock_;        // counts the scope's frames, but for those of a pause
};

}  // namespace takt
