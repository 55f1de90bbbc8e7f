#include "files/image_size.hpp"

#include <stb_image.h>

#include <fstream>
#include <vector>

namespace takt::kit {

std::optional<Cell> size_of_image(const std::filesystem::path& file) {
  std::vector<char> start(std::size_t{1} << 20U);
  std::ifstream in{file, std::ios::binary};
  in.read(start.data(), std::ssize(start));
  Cell size;
  const int known = stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(start.data()),
                                          static_cast<int>(in.gcount()), &size.x, &size.y, nullptr);
  return known != 0 ? std::optional{size} : std::nullopt;
}

}  // namespace takt::kit
