#pragma once

#include <filesystem>
#include <memory>

namespace takt {

class World;

/// Streams frames, turns of tasks and parallel work to a file of trace-event JSON, which Perfetto opens. The
/// file is valid after every frame, so it can be read even if the process is killed. Link the target
/// takt::trace.
class Trace {
 public:
  /// Replaces the file. One that cannot be written is an `Error`.
  explicit Trace(const std::filesystem::path& file);
  Trace(const Trace&) = delete;
  Trace& operator=(const Trace&) = delete;

  /// Calls `finish()`, and logs its error, if any.
  ~Trace();

  /// Records this world from its next step on, in place of any other.
  void follow(World& world);

  /// Stops recording and closes the file. If any of it could not be written, that is an `Error`.
  void finish();

 private:
  class File;
  class Tracer;
  std::unique_ptr<File> file_;
  std::unique_ptr<Tracer> tracer_;
};

}  // namespace takt
