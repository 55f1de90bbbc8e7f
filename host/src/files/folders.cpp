#include "files/folders.hpp"

#include <algorithm>
#include <string_view>
#include <system_error>

#include "platform/browser.hpp"
#include "platform/sdl.hpp"
#include "platform/utf8_path.hpp"

namespace takt::host {
namespace {

std::filesystem::path folder_from_sdl(char* utf8, const std::string& what) {
  const Resource<char, SDL_free> owned{check(utf8, what)};
  return utf8_path(owned.get()).parent_path();  // ends in a separator
}

bool is_there(const std::filesystem::path& file) {
  std::error_code unknown;
  return exists(file, unknown);
}

std::filesystem::path default_font(bool shipping) {
  const std::filesystem::path installed = TAKT_FONT;
  const std::filesystem::path beside = program_folder() / installed.filename();
  if (is_there(beside) || (shipping && !is_there(installed))) return beside;
  if (shipping)
    detail::log_warning("Players may not have the font " + installed.string() +
                        ". Copy it beside the program.");
  return installed;
}

// Some may be empty.
std::vector<std::filesystem::path*> named_files(Game& game, Options& options) {
  std::vector files{&options.font, &options.bindings_file, &options.scenes_file, &game.icon};
  for (auto& [id, file] : game.images) files.push_back(&file);
  for (auto& [id, file] : game.clips) files.push_back(&file);
  for (auto& [id, file] : game.fonts) files.push_back(&file);
  for (auto& file : game.fallback_fonts) files.push_back(&file);
  for (auto& [id, track] : game.tracks) files.push_back(&track.file);
  return files;
}

}  // namespace

std::filesystem::path program_folder() {
  return folder_from_sdl(SDL_GetBasePath(), "The program's folder cannot be found");
}

// The name is a title, so it may hold what no file system takes, or what leads out of the folder.
std::filesystem::path player_folder(const Game& game) {
  std::string name = game.name.empty() ? "unnamed" : game.name;
  const auto forbidden = [](char c) {
    return static_cast<unsigned char>(c) < ' ' ||
           std::string_view{R"(<>:"/\|?*)"}.find(c) != std::string::npos;
  };
  std::ranges::replace_if(name, forbidden, '-');
  if (name.back() == '.' || name.back() == ' ') name.back() = '-';
  std::filesystem::path folder =
      folder_from_sdl(SDL_GetPrefPath("", name.c_str()), "The player's folder cannot be made");
  if constexpr (browser::present) browser::keep_folder(folder);
  return folder;
}

std::vector<std::filesystem::path> own_files(Game game, Options options, const std::string& program) {
  std::vector<std::filesystem::path> files{utf8_path(program),
                                           program_folder() / utf8_path(program).filename()};
  for (const std::filesystem::path* file : named_files(game, options)) files.push_back(*file);
  files.insert(files.end(), game.content.files.begin(), game.content.files.end());
  for (const detail::NamedScene& scene : detail::SceneListAccess::all(game.scenes))
    if (scene.library) files.push_back(*scene.library);
  return files;
}

void locate_files(Game& game, Options& options) {
  for (std::filesystem::path* file : named_files(game, options)) {
    if (file->empty() || file->is_absolute()) continue;
    const std::filesystem::path beside = program_folder() / *file;
    if (options.shipping || (!is_there(*file) && is_there(beside))) *file = beside;
  }
  if (options.font.empty()) options.font = default_font(options.shipping);
}

}  // namespace takt::host
