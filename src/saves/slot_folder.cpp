#include "saves/slot_folder.hpp"

#include <chrono>
#include <system_error>
#include <utility>

#include "exceptions.hpp"
#include "saves/disk.hpp"
#include "saves/save_file.hpp"
#include "takt/detail/text.hpp"

namespace takt::detail {
namespace {

namespace fs = std::filesystem;

void check_step(const fs::path& file, const char* verb, std::error_code error) {
  if (error) fail(file.filename().string() + ": cannot be " + verb + ": " + error.message() + ".");
}

// Somebody may yet mend it.
std::error_code set_aside(const fs::path& file) {
  for (int copy = 1;; ++copy) {
    fs::path aside = file;
    aside += ".damaged-" + std::to_string(copy);
    if (std::error_code ignored; !exists(aside, ignored)) return move_file(file, aside);
  }
}

}  // namespace

SlotFolder::SlotFolder(fs::path folder, std::string game, std::uint32_t game_version)
    : folder_(std::move(folder)), game_(std::move(game)), game_version_(game_version) {}

fs::path SlotFolder::path_of(int slot, bool previous) const {
  return folder_ / ("slot-" + std::to_string(slot) + (previous ? ".previous.save" : ".save"));
}

SlotFolder::File SlotFolder::examine(int slot, bool previous) const {
  File file{path_of(slot, previous)};
  const std::string name = file.path.filename().string();
  if (std::error_code error; !exists(file.path, error) && !error) {
    file.problem = name + ": there is no such save.";
    return file;
  }
  file.state = File::State::foreign;
  attempt(
      [&] {
        const std::string bytes = read_file(file.path, save_file::size_limit);
        if (!save_file::is_intact(bytes)) file.state = File::State::damaged;
        file.save = Save::decode(bytes, name);
        const std::string cause = save_file::misfit(file.save, game_, game_version_);
        if (!cause.empty()) fail(name + ": " + cause);
        file.state = File::State::good;
      },
      [&] { file.problem = message_of(std::current_exception()); });
  if (const std::string whole = file.path.string(); file.problem.starts_with(whole))
    file.problem.replace(0, whole.size(), name);
  return file;
}

SlotFolder::File& SlotFolder::choose(File& newest, File& previous) noexcept {
  if (newest.state == File::State::missing && previous.state != File::State::missing) return previous;
  return newest.state == File::State::damaged && previous.state == File::State::good ? previous : newest;
}

std::optional<SlotEntry> SlotFolder::describe(int slot) const {
  File newest = examine(slot, false);
  File previous = examine(slot, true);
  const File& file = choose(newest, previous);
  if (file.state == File::State::missing) return std::nullopt;
  return SlotEntry{slot,
                   file.save.name,
                   static_cast<double>(file.save.frame()) / file.save.replay.header.frames_per_second,
                   file.save.date.time_since_epoch().count(),
                   previous.state == File::State::good,
                   file.problem};
}

std::vector<SlotEntry> SlotFolder::open() const {
  std::error_code error;
  const auto stale = fs::file_time_type::clock::now() - std::chrono::hours{1};
  for (fs::directory_iterator each{folder_, error}; !error && each != fs::directory_iterator{};
       each.increment(error)) {
    const fs::path& file = each->path();
    std::error_code ignored;
    if (file.extension() == Draft::extension && file.filename().u8string().starts_with(u8"slot-") &&
        last_write_time(file, ignored) < stale)
      remove(file, ignored);
  }
  std::vector<SlotEntry> slots;
  for (int slot = 0; slot < SaveSlot::count; ++slot)
    if (auto entry = describe(slot)) slots.push_back(std::move(*entry));
  return slots;
}

Save SlotFolder::read(int slot) const {
  File newest = examine(slot, false);
  File previous = examine(slot, true);
  File& file = choose(newest, previous);
  if (file.state != File::State::good) fail(file.problem);
  file.save.newest_lost = &file == &previous;
  return std::move(file.save);
}

Save SlotFolder::read_previous(int slot) const {
  File file = examine(slot, true);
  if (file.state != File::State::good) fail(file.problem);
  return std::move(file.save);
}

// Whichever step is the last, `read` finds the new save or the newest good one from before.
void SlotFolder::write(int slot, const Save& save) const {
  const File newest = examine(slot, false);
  const File previous = examine(slot, true);
  for (const File* file : {&newest, &previous})
    if (file->state == File::State::foreign) fail(file->problem + " It is not saved over.");

  const auto check = [&](std::error_code error) { check_step(newest.path, "written", error); };
  std::error_code error;
  if (create_directories(folder_, error)) error = sync_folder(folder_ / "..");
  check(error);
  const Draft draft{newest.path, save.encode(), error};
  check(error);

  for (const File* file : {&newest, &previous})
    if (file->state == File::State::damaged) check(set_aside(file->path));
  const bool keeps = newest.state == File::State::good;
  if (keeps) check(move_file(newest.path, previous.path));
  error = move_file(draft.path(), newest.path);
  // NOLINTNEXTLINE(bugprone-unused-return-value): if this fails too, the slot loads from its previous file
  if (error && keeps) static_cast<void>(move_file(previous.path, newest.path));
  check(error);
  check(sync_folder(folder_));
}

// The older one goes first, or it could come to stand in for the newest.
void SlotFolder::erase(int slot) const {
  bool removed = false;
  for (const bool previous : {true, false}) {
    std::error_code error;
    removed = remove(path_of(slot, previous), error) || removed;
    check_step(path_of(slot, previous), "deleted", error);
  }
  if (removed) check_step(path_of(slot, false), "deleted", sync_folder(folder_));
}

}  // namespace takt::detail
