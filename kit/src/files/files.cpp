#include <fstream>

#include "takt/kit/content.hpp"

namespace takt::kit {
namespace {

void check_is_there(const std::filesystem::path& file) {
  if (std::error_code unknown; !is_regular_file(file, unknown))
    throw Error{file.string() +
                ": There is no such file. Mind its letter case, and that it is among the game's ASSETS."};
}

}  // namespace

Files::Files(Game& game, const std::filesystem::path& folder)
    : game_(game), folder_(absolute(folder.empty() ? "." : folder)) {
  game.settings.add(language_setting);
  game.images.erase(game.images.lower_bound(first_image), game.images.end());
  game.color_keys.erase(game.color_keys.lower_bound(first_image), game.color_keys.end());
}

// Git on Windows may change the ends of lines, and players must still have the same digest.
std::string Files::text(const std::filesystem::path& name) {
  const std::filesystem::path file = (folder_ / name).lexically_normal();
  check_is_there(file);
  std::error_code error;
  const std::uintmax_t size = file_size(file, error);
  if (!error && size > size_limit)
    throw Error{file.string() + ": It is larger than " + std::to_string(size_limit >> 20U) + " MiB."};
  std::string contents(error ? 0 : static_cast<std::size_t>(size), '\0');
  if (error || !std::ifstream{file, std::ios::binary}.read(contents.data(), std::ssize(contents)))
    throw Error{file.string() + ": It cannot be read."};

  if (contents.starts_with("\xff\xfe") || contents.starts_with("\xfe\xff"))
    throw Error{file.string() + ":1: It is in UTF-16. Save it as UTF-8."};
  if (contents.starts_with("\xef\xbb\xbf")) contents.erase(0, 3);
  if (contents.find('\r') != std::string::npos) {
    if (contents.find('\n') == std::string::npos) std::ranges::replace(contents, '\r', '\n');
    std::erase(contents, '\r');
  }
  digest_.add(contents);
  game_.content.files.push_back(file);
  return contents;
}

ImageId Files::image(const std::filesystem::path& name, std::optional<Color> key) {
  const std::filesystem::path file = (folder_ / name).lexically_normal();
  const std::pair identity{file, Digest{}.add(key).value()};
  if (const auto known = images_.find(identity); known != images_.end()) return known->second;
  check_is_there(file);
  const std::size_t number = static_cast<std::size_t>(first_image) + images_.size();
  if (number > 0xffff)
    throw Error{file.string() + ": The game has too many images. Put small ones together in a sheet."};

  const auto id = static_cast<ImageId>(number);
  game_.images[id] = file;
  if (key) game_.color_keys[id] = *key;
  game_.content.files.push_back(file);
  return images_[identity] = id;
}

}  // namespace takt::kit
