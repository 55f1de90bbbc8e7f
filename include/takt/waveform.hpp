#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>

namespace takt {

class World;

/// Streams watched values to a VCD file, for a viewer such as GTKWave. One unit of time is one frame, and the
/// dots in a name make scopes. A value is unknown, `x`, while it is not watched.
///
/// The file is brought up to date every 60 samples, so it can be opened while the game runs. A call that
/// fails to write is an `Error` with the cause.
class Waveform {
 public:
  /// The most different names in one file. One more is an `Error`.
  static constexpr std::size_t name_limit = 10'000;

  /// Replaces the file, which must not be a pipe.
  explicit Waveform(const std::filesystem::path& file);
  Waveform(const Waveform&) = delete;
  Waveform& operator=(const Waveform&) = delete;

  /// Calls `flush()`, and logs its error, if it is a new one.
  ~Waveform();

  /// Call after each step. Time in a VCD file cannot run backwards, so it keeps counting up after a rewind.
  /// The value `takt.rewound` shows how many frames the file's time is ahead of the world's.
  void sample(const World& world);

  void flush();

 private:
  class Writer;
  std::unique_ptr<Writer> writer_;
};

}  // namespace takt
