#pragma once

#include <filesystem>
#include <optional>

#include "takt/kit/grid.hpp"

namespace takt::kit {

/// In pixels, from the file's header. Nothing if it is no image that the host reads.
[[nodiscard]] std::optional<Cell> size_of_image(const std::filesystem::path& file);

}  // namespace takt::kit
