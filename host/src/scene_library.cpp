#include "scene_library.hpp"

#include <fstream>
#include <random>
#include <string>

#include "sdl.hpp"
#include "takt/detail/text.hpp"
#include "takt/scene_library.hpp"

#ifdef __linux__
#include <elf.h>

#include <cstring>
#endif

namespace takt::host {
namespace {

namespace fs = std::filesystem;

#ifdef __linux__
template <class T>
T elf_part(const std::string& bytes, std::uint64_t offset) {
  T part{};
  if (offset <= bytes.size() && bytes.size() - offset >= sizeof part)
    std::memcpy(&part, bytes.data() + offset, sizeof part);
  return part;
}

// g++ marks inline variables and the statics of inline functions as unique in the process. The loader would
// give the new code those of the old library, and never unload that. Weak ones are what -fno-gnu-unique
// makes.
void weaken_unique_symbols(std::string& bytes, const Elf64_Shdr& table) {
  for (std::uint64_t at = table.sh_offset; at < bytes.size() && at - table.sh_offset < table.sh_size;
       at += sizeof(Elf64_Sym)) {
    const unsigned char info = elf_part<Elf64_Sym>(bytes, at).st_info;
    if (ELF64_ST_BIND(info) == STB_GNU_UNIQUE)
      bytes[at + offsetof(Elf64_Sym, st_info)] =
          static_cast<char>(ELF64_ST_INFO(STB_WEAK, ELF64_ST_TYPE(info)));
  }
}
#endif

// The library's bytes, as they are to be loaded.
std::string read_library(const fs::path& file) {
  std::string bytes = detail::read_file(file, std::size_t{1} << 30U);
#ifdef __linux__
  const auto header = elf_part<Elf64_Ehdr>(bytes, 0);
  if (!bytes.starts_with(ELFMAG) || header.e_ident[EI_CLASS] != ELFCLASS64) return bytes;
  // The loader maps a library without a look at its length, and the program dies at the first missing page.
  // Linkers put the table of sections last, so a file that holds it is whole.
  if (header.e_shoff > bytes.size() ||
      bytes.size() - header.e_shoff < std::size_t{header.e_shnum} * header.e_shentsize)
    throw Error{file.string() + ": the library is cut short. Build it again."};
  for (std::size_t i = 0; i < header.e_shnum; ++i) {
    const auto section = elf_part<Elf64_Shdr>(bytes, header.e_shoff + (i * header.e_shentsize));
    if (section.sh_type == SHT_DYNSYM) weaken_unique_symbols(bytes, section);
  }
#endif
  return bytes;
}

// A copy is loaded, so that the build can overwrite the file, and the loader cannot hand back the old code.
class LoadedCopy {
 public:
  explicit LoadedCopy(const fs::path& file) : original(file) {
    const std::string bytes = read_library(file);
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
  Owner<void, SDL_UnloadObject> code_;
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
