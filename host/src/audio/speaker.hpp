#pragma once

#include <chrono>
#include <optional>

#include "audio/mixer.hpp"
#include "platform/sdl.hpp"

namespace takt::host {

/// Plays what a world's `Audio` asks for, on SDL_mixer's device. There can be one at a time.
class Speaker {
 public:
  enum class Output : bool { none, device };

  /// Loads all of the game's clips and tracks. With no device, it says so and is silent.
  Speaker(const Game& game, Output output);
  /// Fades out what still sounds.
  ~Speaker();

  /// The player's volumes, each from 0 to 1. They apply at once, also to what sounds already.
  void set_volumes(float music, float effects) { mixer_->set_volumes(music, effects); }

  /// Null while the device stands, since sounds given to it then would all start together once it runs.
  [[nodiscard]] Mixer* mixer() noexcept;

  /// Moves to the default device when its own is unplugged, or to the next that is plugged in.
  void handle(const SDL_Event& event);

  /// For a game that has ended: lets its last sounds play out.
  void finish(const Audio& audio);
  /// True while they do, for at most three seconds.
  [[nodiscard]] bool finishing();

 private:
  struct Device {
    explicit Device(const char* driver);
    ~Device();

    /// A `rate` that is known stays. False if there is no device.
    bool open();
    void close() noexcept;

    std::optional<Subsystem> audio;
    int rate = 0;
    bool is_open = false;
  };

  using Moment = std::chrono::time_point<std::chrono::steady_clock, Seconds>;

  void connect();
  void allow(Seconds for_last_sounds);

  std::optional<Device> device_;
  std::optional<Mixer> mixer_;
  bool heard_ = false;
  Moment finished_at_;
};

}  // namespace takt::host
