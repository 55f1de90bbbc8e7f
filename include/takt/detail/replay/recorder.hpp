#pragma once

#include <exception>
#include <filesystem>
#include <memory>
#include <optional>

#include "takt/replay.hpp"

namespace takt {
class Simulation;
}

namespace takt::detail {

[[nodiscard]] ReplayHeader header_of(const Simulation& simulation);

/// Keeps a session's frames as a replay, and writes them to a file if asked.
class Recorder {
 public:
  /// `past` leads to the simulation's present frame. Unless it `keeps_all`, a recording that has grown large
  /// is cut down to begin at the checkpoint before the last. The file gets all frames either way.
  Recorder(const Simulation& simulation, Replay past, bool keeps_all);

  /// Replaces the file, with all that is kept and all that follows. A failure is an `Error`.
  void write_to(const std::filesystem::path& file);
  /// The same, but a failure waits for `report_failure`.
  void try_write_to(const std::filesystem::path& file);
  /// Adds the frame in which the simulation stands, in place of any from that frame on.
  void add(const Input& input, Deliveries deliveries, bool failed);
  /// Adds the next frame, which the simulation has left, and which has neither a fault nor a checkpoint.
  /// `checksum` is what `checksum_to_keep` gave in it.
  void add_earlier(const Input& input, Deliveries deliveries, std::optional<std::uint64_t> checksum);
  [[nodiscard]] std::optional<std::uint64_t> checksum_to_keep() const;
  /// Forgets the frames after the present one.
  void drop_later_frames() { drop_after(present()); }
  void flush();
  /// Notes the present frame's checksum, and ends the file there.
  void finish();
  /// A file that cannot be written is given up. This throws the `RecordingStopped` for that, once.
  void report_failure();

  [[nodiscard]] const Replay& replay() const noexcept { return replay_; }
  /// The same up to the present frame, and with its checksum.
  [[nodiscard]] Replay up_to_present() const;

 private:
  template <class Fn>
  void write(Fn fn);
  void give_up_file();
  [[nodiscard]] std::int64_t present() const noexcept;
  void drop_after(std::int64_t frame);
  void pass_checkpoint();

  const Simulation* simulation_;
  Replay replay_;
  bool keeps_all_;
  std::optional<ReplayHeader> from_checkpoint_;
  std::unique_ptr<ReplayWriter> writer_;
  std::exception_ptr failure_;
};

/// The part of `replay` from the checkpoint that `header` starts at, or from the first frame, up to `last`.
[[nodiscard]] Replay part_of(const Replay& replay, ReplayHeader header, std::int64_t last);

}  // namespace takt::detail
