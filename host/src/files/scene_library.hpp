#pragma once

#include <filesystem>

#include "takt/scene_list.hpp"

namespace takt::host {

/// The scenes that a shared library offers, as the file is now. They keep it loaded.
SceneList load_scene_library(const std::filesystem::path& file);

}  // namespace takt::host
