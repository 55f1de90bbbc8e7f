#pragma once

#include <filesystem>
#include <string_view>

namespace takt::host {

/// Whenever the process or the power fails, the file has all of its old bytes or all of the new.
/// A failure is an `Error` with the cause, and leaves nothing behind.
void replace_file(const std::filesystem::path& file, std::string_view bytes);

}  // namespace takt::host
