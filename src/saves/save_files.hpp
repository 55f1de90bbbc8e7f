#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "saves/save_file.hpp"

namespace takt::detail {

/// One save's file, as far as it has been read.
struct SaveFile {
  [[nodiscard]] bool good() const noexcept { return !trouble; }
  [[nodiscard]] bool missing() const noexcept { return trouble.code == SaveCode::missing; }
  [[nodiscard]] bool damaged() const noexcept { return trouble.code == SaveCode::damaged; }
  /// It may well be good, for another program or at another time.
  [[nodiscard]] bool foreign() const noexcept { return trouble && !missing() && !damaged(); }

  std::filesystem::path path;
  Trouble trouble{};
  save_file::Summary summary{};
  bool first_format = false;
  std::string bytes{};  ///< only at `Depth::whole`
};

/// A slot has its newest save and the one before.
struct SlotFiles {
  /// The newest save or, if that is missing or damaged, the one before.
  [[nodiscard]] const SaveFile& current() const noexcept {
    if (newest.missing() && !previous.missing()) return previous;
    return newest.damaged() && previous.good() ? previous : newest;
  }
  [[nodiscard]] bool foreign() const noexcept { return newest.foreign() || previous.foreign(); }

  SaveFile newest;
  SaveFile previous;
};

struct AsideFile : SaveFile {
  int number = 0;         ///< a later one has a higher number
  bool imported = false;  ///< or displaced by an import. It stays however many follow
};

/// The names and the files in the folder of one game's saves. It decides nothing, and takes no lock.
class SaveFiles {
 public:
  enum class Depth : std::uint8_t { summary, whole };

  SaveFiles(std::filesystem::path folder, std::string game, std::uint32_t game_version)
      : folder_(std::move(folder)), game_(std::move(game)), game_version_(game_version) {}

  [[nodiscard]] const std::filesystem::path& folder() const noexcept { return folder_; }
  [[nodiscard]] const std::string& game() const noexcept { return game_; }
  [[nodiscard]] std::uint32_t game_version() const noexcept { return game_version_; }

  /// The files whose names start so, in the order of their names.
  [[nodiscard]] std::vector<std::filesystem::path> named(std::string_view start,
                                                         std::error_code* failure = nullptr) const;
  [[nodiscard]] std::set<int> used_slots() const;
  [[nodiscard]] SaveFile examine(const std::filesystem::path& path, Depth depth);
  [[nodiscard]] SlotFiles slot(int number, Depth depth);
  /// The latest first, with their summaries.
  [[nodiscard]] std::vector<AsideFile> aside();

  [[nodiscard]] Trouble make_folder() const;
  /// Whichever step is the last, the slot then gives the new save or the one that it gave before.
  [[nodiscard]] Trouble write(const SlotFiles& slot, std::string_view bytes) const;
  [[nodiscard]] Trouble write_aside(std::string_view bytes, bool imported) const;
  [[nodiscard]] Trouble erase(const SlotFiles& slot) const;

 private:
  std::filesystem::path folder_;
  std::string game_;
  std::uint32_t game_version_;
};

/// At most `limit` bytes of a file, and its `size`. It is `missing`, or `cannot_read`.
[[nodiscard]] Trouble read_start(const std::filesystem::path& file, std::size_t limit, std::string& bytes,
                                 std::uintmax_t& size);
/// The whole file, if its envelope is sound.
[[nodiscard]] Trouble read_sealed(const std::filesystem::path& file, const Envelope& envelope,
                                  std::string& bytes);
/// Nothing, if there is no error.
[[nodiscard]] Trouble write_trouble(const std::filesystem::path& file, std::error_code error);
/// Renames a damaged file, as somebody may yet mend it.
[[nodiscard]] Trouble retire(const std::filesystem::path& file);

}  // namespace takt::detail
