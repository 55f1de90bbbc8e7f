#include "saves/save_files.hpp"

#include <algorithm>
#include <cassert>
#include <cerrno>
#include <charconv>
#include <fstream>
#include <optional>
#include <utility>

#include "saves/disk.hpp"
#include "takt/detail/saves/files.hpp"

namespace takt::detail {
namespace {

namespace fs = std::filesystem;

std::string name_of_file(const fs::path& file) {
  const std::u8string name = file.filename().u8string();
  return {name.begin(), name.end()};
}

std::string slot_name(int slot, bool previous) {
  return "slot-" + std::to_string(slot) + (previous ? ".previous.save" : ".save");
}

std::string aside_name(int number, bool imported) {
  return "aside-" + std::to_string(number) + (imported ? ".imported.save" : ".save");
}

/// The arguments for which `namer` gives this file's name.
std::optional<std::pair<int, bool>> parse_name(const fs::path& file, std::string (*namer)(int, bool)) {
  const std::string name = name_of_file(file);
  int number = -1;
  std::from_chars(name.data() + name.find('-') + 1, name.data() + name.size(), number);
  for (const bool variant : {false, true})
    if (number >= 0 && number < 1'000'000'000 && name == namer(number, variant)) return {{number, variant}};
  return std::nullopt;
}

}  // namespace

Trouble read_start(const fs::path& file, std::size_t limit, std::string& bytes, std::uintmax_t& size) {
  std::error_code error;
  size = file_size(file, error);
  if (error == std::errc::no_such_file_or_directory || error == std::errc::not_a_directory)
    return {SaveCode::missing, "there is no such file."};
  if (!error) {
    bytes.resize(static_cast<std::size_t>(std::min<std::uintmax_t>(size, limit)));
    errno = 0;
    if (std::ifstream{file, std::ios::binary}.read(bytes.data(), static_cast<std::streamsize>(bytes.size())))
      return {};
    error = {errno != 0 ? errno : EIO, std::generic_category()};
  }
  return {SaveCode::cannot_read, "cannot be read: " + error.message() + "."};
}

Trouble read_sealed(const fs::path& file, const Envelope& envelope, std::string& bytes) {
  std::uintmax_t size = 0;
  if (Trouble trouble = read_start(file, Envelope::head_size, bytes, size)) return trouble;
  if (Trouble trouble = envelope.check_head(bytes, size)) return trouble;
  if (Trouble trouble = read_start(file, envelope.size_limit, bytes, size)) return trouble;
  return envelope.check(bytes);
}

Trouble write_trouble(const fs::path& file, std::error_code error) {
  if (!error) return {};
  SaveCode code = SaveCode::cannot_write;
  if (error == std::errc::no_space_on_device || error == std::errc::file_too_large || is_over_quota(error))
    code = SaveCode::disk_full;
  if (error == std::errc::permission_denied || error == std::errc::operation_not_permitted ||
      error == std::errc::read_only_file_system)
    code = SaveCode::forbidden;
  return {code, name_of_file(file) + ": cannot be written: " + error.message() + "."};
}

Trouble retire(const fs::path& file) {
  return write_trouble(file, move_file(file, unused_name(file, "damaged")));
}

std::vector<fs::path> SaveFiles::named(std::string_view start, std::error_code* failure) const {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator each{folder_, error}; !error && each != fs::directory_iterator{};
       each.increment(error))
    if (name_of_file(each->path()).starts_with(start)) files.push_back(each->path());
  if (failure) *failure = error;
  std::ranges::sort(files);
  return files;
}

std::set<int> SaveFiles::used_slots() const {
  std::set<int> slots;
  for (const fs::path& file : named("slot-"))
    if (const auto parsed = parse_name(file, slot_name); parsed && parsed->first < SaveSlot::count)
      slots.insert(parsed->first);
  return slots;
}

SaveFile SaveFiles::examine(const fs::path& path, Depth depth) {
  SaveFile file{path};
  const auto read = [&]() -> Trouble {
    std::string start;
    std::uintmax_t size = 0;
    if (Trouble trouble = read_start(path, save_file::Summary::size_limit, start, size)) return trouble;
    if (Trouble trouble = save_envelope.check_head(start, size)) return trouble;
    file.first_format = Envelope::version_of(start) == 1;
    std::optional<save_file::Summary> summary = save_file::Summary::read(start);
    if (const auto outline = file.first_format ? save_file::outline_of_first_format(path) : std::nullopt)
      summary = save_file::Summary::of(*outline);
    if (summary) file.summary = *summary;
    if (!summary || depth == Depth::whole) {
      if (Trouble trouble = read_sealed(path, save_envelope, file.bytes)) return trouble;
    }
    if (!summary) {
      Save save;
      if (Trouble trouble = save_file::decode(file.bytes, save)) return trouble;
      file.summary = save_file::Summary::of(save);
    }
    return file.summary.misfit(game_, game_version_);
  };
  file.trouble = read();
  if (file.trouble) file.trouble.detail.insert(0, name_of_file(path) + ": ");
  if (file.trouble || depth != Depth::whole) file.bytes = std::string{};
  return file;
}

SlotFiles SaveFiles::slot(int number, Depth depth) {
  return {examine(folder_ / slot_name(number, false), depth),
          examine(folder_ / slot_name(number, true), depth)};
}

std::vector<AsideFile> SaveFiles::aside() {
  std::vector<AsideFile> files;
  for (const fs::path& file : named("aside-"))
    if (const auto parsed = parse_name(file, aside_name))
      files.push_back({examine(file, Depth::summary), parsed->first, parsed->second});
  std::ranges::sort(files, std::greater{}, &AsideFile::number);
  return files;
}

Trouble SaveFiles::make_folder() const {
  std::error_code error;
  if (create_directories(folder_, error)) error = sync_folder(folder_ / "..");
  return write_trouble(folder_, error);
}

Trouble SaveFiles::write(const SlotFiles& slot, std::string_view bytes) const {
  assert(!save_envelope.check_head(bytes, bytes.size()));
  const auto& [newest, previous] = slot;
  for (const SaveFile* file : {&newest, &previous})
    if (file->foreign()) return {file->trouble.code, file->trouble.detail + " It is not saved over."};

  std::error_code error;
  const Draft draft{newest.path, bytes, error};
  if (error) return write_trouble(newest.path, error);
  for (const SaveFile* file : {&newest, &previous})
    if (Trouble trouble = file->damaged() ? retire(file->path) : Trouble{}) return trouble;
  if (newest.good()) error = move_file(newest.path, previous.path);
  if (error) return write_trouble(newest.path, error);
  error = move_file(draft.path(), newest.path);
  // NOLINTNEXTLINE(bugprone-unused-return-value): if this fails too, the slot loads from its previous file
  if (error && newest.good()) static_cast<void>(move_file(previous.path, newest.path));
  return write_trouble(newest.path, error ? error : sync_folder(folder_));
}

// Numbers start above those of the slots, so that one which is given to the wrong call is refused.
Trouble SaveFiles::write_aside(std::string_view bytes, bool imported) const {
  int number = SaveSlot::count;
  std::error_code error;
  for (const fs::path& file : named("aside-", &error))
    if (const auto parsed = parse_name(file, aside_name)) number = std::max(number, parsed->first + 1);
  const fs::path file = folder_ / aside_name(number, imported);
  return write_trouble(file, error ? error : try_replace_file(file, bytes));
}

// The older one goes first, or it could come to stand in for the newest.
Trouble SaveFiles::erase(const SlotFiles& slot) const {
  for (const SaveFile* file : {&slot.previous, &slot.newest}) {
    if (file->foreign()) return {file->trouble.code, file->trouble.detail + " It is not deleted."};
  }
  if (slot.current().missing()) return {};
  for (const SaveFile* file : {&slot.previous, &slot.newest}) {
    std::error_code error;
    if (file->good()) remove(file->path, error);
    if (Trouble trouble = file->damaged() ? retire(file->path) : write_trouble(file->path, error))
      return trouble;
  }
  return write_trouble(slot.newest.path, sync_folder(folder_));
}

}  // namespace takt::detail
