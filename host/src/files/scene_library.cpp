#include "files/scene_library.hpp"

#include <algorithm>
#include <fstream>
#include <random>
#include <string>

#include "platform/sdl.hpp"
#include "takt/detail/base/text.hpp"
#include "takt/scene_library.hpp"

#ifdef __linux__
#include <elf.h>

#include <cstring>
#endif

namespace takt::host {
namespace {

namespace fs = std::filesystem;

// The loader maps a library without a look at its length, and the program dies at the first missing page.
// Linkers put the table of sections last, so a file that holds it is whole.
bool is_cut_short([[maybe_unused]] const std::string& bytes) {
#ifdef __linux__
  Elf64_Ehdr header{};
  std::memcpy(&header, bytes.data(), std::min(bytes.size(), sizeof header));
  if (bytes.starts_with(ELFMAG) && header.e_ident[EI_CLASS] == ELFCLASS64)
    return header.e_shoff + (std::uint64_t{header.e_shnum} * header.e_shentsize) > bytes.size();
#endif
  return false;
}

// A copy is loaded, so that the build can overwrite the file, and the loader cannot hand back the old code.
class LoadedCopy {
 public:
  explicit LoadedCopy(const fs::path& file) : original(file) {
    const std::string bytes = detail::read_file(file, std::size_t{1} << 30U);
    if (is_cut_short(bytes)) throw Error{file.string() + ": the library is cut short. Build it again."};
    const fs::path copy = folder_.path / file.filename();
    if (!(std::ofstream{copy, std::ios::binary} << bytes).flush())
      throw Error{file.string() + ": cannot be copied to " + folder_.path.string() + "."};
    code_.reset(check(SDL_LoadObject(copy.string().c_str()), file.string() + ": cannot be loaded"));
  }

  [[nodiscard]] const detail::SceneLibrary* entry() const {
    return static_cast<const detail::SceneLibrary*>(SDL_LoadFunction(code_.get(), "takt_scene_library"));
  }

  const fs::path original;

 private:
  struct Folder {
    Folder() {
      if (!fs::create_directory(path)) throw Error{path.string() + " exists already."};
      fs::permissions(path, fs::perms::owner_all);
    }
    ~Folder() {
      std::error_code left_behind;
      fs::remove_all(path, left_behind);
    }
    fs::path path = fs::temp_directory_path() / ("takt-" + std::to_string(std::random_device{}()));
  };

  Folder folder_;
  Resource<void, SDL_UnloadObject> code_;
};

}  // namespace

SceneList load_scene_library(const fs::path& file) {
  const auto library = std::make_shared<const LoadedCopy>(file);
  const auto refuse = [&](const char* cause) { throw Error{file.string() + ": " + cause}; };
  const detail::SceneLibrary* entry = library->entry();
  const detail::SceneLibrary ours;
  if (!entry) refuse("not a scene library. Give it a TAKT_SCENE_LIBRARY function.");
  if (entry->version != ours.version || entry->layout != ours.layout)
    refuse("built with another version of Takt, or other settings, than the game. Build both alike.");
  if (entry->has_unique_symbols)
    refuse(
        "a reload would keep its old constants. Link it with CMake's takt::takt, or give g++ -fno-gnu-unique "
        "-DTAKT_NO_GNU_UNIQUE.");
  if (entry->thread_state() != ours.thread_state())
    refuse(
        "does not share the game's current scope. Link it without -Bsymbolic, or build Takt as a shared "
        "library.");

  SceneList offered;
  try {
    entry->add_scenes(offered);
  } catch (const std::exception& error) {
    refuse(error.what());  // the exception's own code may lie in the library
  }
  SceneList scenes;
  for (detail::NamedScene scene : detail::SceneListAccess::all(offered)) {
    scene.library = {library, &library->original};
    detail::SceneListAccess::add(scenes, std::move(scene));
  }
  return scenes;
}

}  // namespace takt::host
