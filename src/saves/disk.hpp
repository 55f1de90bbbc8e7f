#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

// The steps of replacing a file so that a kill or a power cut leaves the old one or the new one.

namespace takt::detail {

/// A file beside its target that is on the disk in full. Unless it has been moved, it goes with this object.
class Draft {
 public:
  static constexpr std::string_view extension = ".new";

  Draft(const std::filesystem::path& target, std::string_view bytes, std::error_code& error);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  [[nodiscard]] const std::filesystem::path& path() const noexcept { return path_; }

 private:
  std::filesystem::path path_;
};

/// Renames, in place of any file `to`.
[[nodiscard]] std::error_code move_file(const std::filesystem::path& from, const std::filesystem::path& to);

/// Makes the changes to a folder's names last.
[[nodiscard]] std::error_code sync_folder(const std::filesystem::path& folder);

/// As `replace_file`, but gives its error.
[[nodiscard]] std::error_code try_replace_file(const std::filesystem::path& file, std::string_view bytes);

/// `std::errc` has no name for this.
[[nodiscard]] bool is_over_quota(std::error_code error) noexcept;

}  // namespace takt::detail
