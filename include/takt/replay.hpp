#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "takt/checkpoint.hpp"
#include "takt/error.hpp"
#include "takt/input.hpp"
#include "takt/input_log.hpp"
#include "takt/rules.hpp"

// Replay files. docs/replay-format.md gives their layout and limits.

namespace takt {

struct Game;

namespace detail {
class Recorder;
}

/// The settings that a world needs in order to play a replay.
struct ReplayHeader {
  std::string game{};
  std::uint64_t seed = 0;
  int frames_per_second = 60;
  Rules rules = Rules::version_3;  ///< for `WorldOptions::rules`. A file of version 1 gives `version_1`
  std::uint32_t game_version = 0;
  /// Where the run begins, if it was loaded from a save that has one. The inputs then follow its frame.
  std::optional<Checkpoint> start{};

  /// As those of `Replay`, but they read no frame.
  [[nodiscard]] static ReplayHeader load(const std::filesystem::path& file);
  [[nodiscard]] static ReplayHeader read(std::istream& stream, std::string_view source = "replay");
  /// An `Error` unless the replay has this game's name and rate.
  void check_fit(const Game& player) const;

  bool operator==(const ReplayHeader&) const = default;
};

/// One run of a game, from its first frame or a checkpoint. Unlike a snapshot, it works in any process on any
/// machine.
struct Replay {
  /// The most bytes that a file may have: over a week of four moving sticks.
  static constexpr std::uint64_t size_limit = std::uint64_t{1} << 30U;

  ReplayHeader header{};
  InputLog<Input> inputs{0};
  std::map<std::int64_t, std::uint64_t> checksums{};  ///< `World::checksum()` at the end of some frames

  /// True if the file ends early, as when the game was killed. The replay then holds the intact part. Tell
  /// the user.
  bool cut_off = false;

  /// A file that is missing, corrupt, no replay, of a newer version or past a limit is an `Error` that gives
  /// its name and the cause.
  [[nodiscard]] static Replay load(const std::filesystem::path& file);
  /// The same from a binary stream. `source` is its name in error messages.
  [[nodiscard]] static Replay read(std::istream& stream, std::string_view source = "replay");

  /// Replaces the file. A failure to write is an `Error`.
  void save(const std::filesystem::path& file) const;
  /// The same to a binary stream. `target` is its name in error messages.
  void write(std::ostream& stream, std::string_view target = "replay") const;

  bool operator==(const Replay&) const = default;
};

/// A session's recording cannot be written, and has stopped. The game is whole, and can go on.
class RecordingStopped : public Error {
 public:
  using Error::Error;
};

/// Writes a replay while the game is played. It only appends, so the file is readable whenever the process
/// dies. A call that fails to write is an `Error` with the cause, and so is every call after it.
class ReplayWriter {
 public:
  /// Replaces the file.
  ReplayWriter(const std::filesystem::path& file, const ReplayHeader& header);
  /// Writes to a binary stream, which must outlive the writer. `target` is its name in error messages.
  ReplayWriter(std::ostream& stream, std::string_view target, const ReplayHeader& header);
  ReplayWriter(const ReplayWriter&) = delete;
  ReplayWriter& operator=(const ReplayWriter&) = delete;

  /// Without `finish()`, it leaves a file that is cut off after the last frame.
  ~ReplayWriter();

  /// Adds the next frame. Frames are flushed once they span a second, of game time or real time.
  void add(const Input& input, Deliveries deliveries = {});
  /// Notes the world's checksum after the last frame.
  void add_checksum(std::uint64_t checksum);
  /// Takes back the frames after `frame`.
  void rewind(std::int64_t frame);

  /// Hands all frames to the operating system.
  void flush();
  /// Marks the end and closes the file.
  void finish();

  [[nodiscard]] std::int64_t last_frame() const noexcept { return last_frame_; }

 private:
  friend Replay;
  friend detail::Recorder;

  /// Adds the frames of `past` that follow the last one, and their checksums.
  void add_all(const Replay& past);
  void check(const ReplayHeader& header) const;
  void begin(const ReplayHeader& header);
  void end_run();
  void end_frames();
  void put_chunk(char kind, std::span<const std::byte> payload);
  void check_stream();

  std::string name_;
  std::ofstream file_;
  std::ostream& stream_ = file_;
  std::string trouble_;  // why nothing more can be written
  std::uint64_t size_ = 0;
  std::int64_t frames_per_flush_ = 0;
  std::int64_t first_frame_ = 0;
  std::int64_t last_frame_ = 0;
  std::int64_t unflushed_ = 0;
  std::chrono::steady_clock::time_point unflushed_since_;

  // The chunk of frames that is being built, and the run of equal inputs that is not yet in it.
  std::vector<std::byte> frames_;
  detail::LastRun written_;
  Input running_;
  std::int64_t run_length_ = 0;
};

}  // namespace takt
