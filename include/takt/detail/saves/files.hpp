#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <string_view>

// Changing a player's files safely, for the saves and the host. Link `takt::saves`.

namespace takt::detail {

/// Replaces the file whole or not at all, and returns once it is on the disk. A link stays a link.
/// A failure is an `Error` that gives the file and the cause.
void replace_file(const std::filesystem::path& file, std::string_view bytes);

/// `FILE.LABEL-N`, with the first N that no file has.
[[nodiscard]] std::filesystem::path unused_name(const std::filesystem::path& file, std::string_view label);

/// Keeps other copies of the game out of a folder while it lives, and no longer than its process does.
class FolderLock {
 public:
  /// Waits for the folder, but not for ever, since the copy that has it may be stopped in a debugger.
  explicit FolderLock(const std::filesystem::path& folder,
                      std::chrono::milliseconds patience = std::chrono::seconds{3});
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

  /// True only if another copy still has the folder. One that is missing or has no locks is not busy.
  [[nodiscard]] bool busy() const noexcept { return busy_; }

 private:
  void try_to_take(const std::filesystem::path& folder);

  std::intptr_t handle_ = -1;
  bool busy_ = false;
};

}  // namespace takt::detail
