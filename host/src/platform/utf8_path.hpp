#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace takt::host {

/// Use this for all text that names a file. On Windows, `path`'s own constructor takes `char` as a legacy
/// code page.
inline std::filesystem::path utf8_path(std::string_view text) {
  return std::u8string{text.begin(), text.end()};
}

}  // namespace takt::host
