#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "platform/sdl.hpp"

namespace takt::host {

/// One instant of stereo sound. Full scale is from -1 to 1.
struct Sample {
  float left = 0;
  float right = 0;
};

/// The samples of a file that repeat. It is not empty.
struct SoundLoop {
  std::int64_t start = 0;
  std::int64_t end = 0;
};

/// Gives a file's samples in order, at the file's own rate.
class SampleReader {
 public:
  virtual ~SampleReader() = default;

  /// Fills the front of `samples`, and says how far. 0 is the end.
  virtual std::size_t read(std::span<Sample> samples) noexcept = 0;
  virtual void seek(std::int64_t sample) noexcept = 0;
  /// A `seek` whose samples are heard straight after those read so far.
  virtual void loop_to(std::int64_t sample) noexcept { seek(sample); }
};

/// A sound file in memory, so that the audio thread never waits for a disk.
class SoundFile {
 public:
  enum class Decoding : bool { now, as_it_plays };  ///< only Ogg Vorbis can wait

  /// A file that cannot be read or holds something else is an `Error` that names it.
  SoundFile(const std::filesystem::path& file, Decoding decoding);

  [[nodiscard]] int rate() const noexcept { return rate_; }
  [[nodiscard]] std::int64_t length() const noexcept { return length_; }

  /// From the tags LOOPSTART, and LOOPLENGTH or LOOPEND, if they name one that lies in the file.
  [[nodiscard]] const std::optional<SoundLoop>& tagged_loop() const noexcept { return tagged_loop_; }

  /// This file must outlive the reader.
  [[nodiscard]] std::unique_ptr<SampleReader> open() const;

 private:
  bool load_vorbis(Decoding decoding);
  bool load_wav();
  bool load_other();
  bool convert(std::span<const Uint8> bytes, SDL_AudioFormat format, int channels);
  [[nodiscard]] SDL_RWops* source() const;

  Resource<char, SDL_free> bytes_;  // kept only if it is decoded as it plays
  std::size_t size_ = 0;
  std::vector<Sample> samples_;
  std::optional<SoundLoop> tagged_loop_;
  int rate_ = 0;
  std::int64_t length_ = 0;
};

}  // namespace takt::host
