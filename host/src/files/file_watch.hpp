#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <system_error>
#include <utility>
#include <vector>

namespace takt::host {

/// Notices when files are written: scene libraries, and a game's content.
class FileWatch {
 public:
  /// Those that it watches already keep what it has seen of them.
  void add(const std::vector<std::filesystem::path>& files) {
    for (const std::filesystem::path& file : files) seen_.try_emplace(file, written(file));
  }

  /// True once for each change, when the files have been left alone for a moment.
  bool changed() {
    if (seen_.empty()) return false;
    const auto now = std::chrono::steady_clock::now();
    if (now < next_look_) return false;
    next_look_ = now + std::chrono::milliseconds{200};

    bool changing = false;
    for (auto& [file, time] : seen_) {
      const auto latest = written(file);
      // One that stays away for longer has been deleted.
      const bool moved = std::exchange(time, latest) != latest;
      if (moved && latest == std::filesystem::file_time_type::min())
        next_look_ = now + std::chrono::seconds{1};
      changing |= moved;
    }
    return std::exchange(was_changing_, changing) && !changing;
  }

 private:
  // The earliest time while the file is missing, as it is for a moment when it is replaced.
  static std::filesystem::file_time_type written(const std::filesystem::path& file) {
    std::error_code missing;
    return std::filesystem::last_write_time(file, missing);
  }

  std::map<std::filesystem::path, std::filesystem::file_time_type> seen_;
  std::chrono::steady_clock::time_point next_look_;
  bool was_changing_ = false;
};

}  // namespace takt::host
