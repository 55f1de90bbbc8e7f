#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <system_error>
#include <utility>

#include "takt/scene_list.hpp"

namespace takt::host {

/// Notices when the libraries behind a list of scenes are rebuilt.
class LibraryWatch {
 public:
  explicit LibraryWatch(const SceneList& scenes) {
    for (const detail::NamedScene& scene : detail::SceneListAccess::all(scenes))
      if (scene.library) seen_[*scene.library] = written(*scene.library);
    if (seen_.empty()) throw Error{"--watch needs a scene library. List one in the file given to --scenes."};
  }

  /// True once for each change, when the files have been left alone for a moment.
  bool rebuilt() {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_look_) return false;
    next_look_ = now + std::chrono::milliseconds{200};

    bool changing = false;
    for (auto& [file, time] : seen_) {
      const auto latest = written(file);
      changing |= std::exchange(time, latest) != latest || latest == std::filesystem::file_time_type::min();
    }
    return std::exchange(was_changing_, changing) && !changing;
  }

 private:
  // The earliest time while the file is missing, as it is for a moment when it is linked.
  static std::filesystem::file_time_type written(const std::filesystem::path& file) {
    std::error_code missing;
    return std::filesystem::last_write_time(file, missing);
  }

  std::map<std::filesystem::path, std::filesystem::file_time_type> seen_;
  std::chrono::steady_clock::time_point next_look_;
  bool was_changing_ = false;
};

}  // namespace takt::host
