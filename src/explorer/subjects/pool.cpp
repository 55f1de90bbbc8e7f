#include "explorer/subjects/pool.hpp"

#include <algorithm>
#include <cctype>
#include <sstream>

#include "base/exceptions.hpp"
#include "base/utf8.hpp"
#include "takt/detail/saves/files.hpp"
#include "takt/digest.hpp"

namespace takt::detail::explorer {
namespace {

constexpr std::size_t most_files = 10'000;
constexpr std::int64_t longest_replay = 1'000'000;
constexpr std::int64_t most_frames = 100'000'000;

bool is_replay(const std::filesystem::path& file) {
  std::string extension = file.extension().string();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return extension == ".replay";
}

}  // namespace

std::vector<Replay> read_pool(const std::filesystem::path& folder, const std::string& game,
                              std::vector<std::string>& notes) {
  std::error_code error;
  create_directories(folder, error);
  if (error) fail(folder.string() + ": the pool must be a folder. " + error.message() + ".");
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator{folder}) {
    if (entry.is_regular_file() && is_replay(entry.path())) files.push_back(entry.path());
    if (files.size() > most_files)
      fail(folder.string() + ": a pool may hold 10,000 replays. Delete the oldest.");
  }
  std::ranges::sort(files);

  std::vector<Replay> replays;
  std::int64_t frames = 0;
  for (const std::filesystem::path& file : files) {
    attempt(
        [&] {
          Replay replay = Replay::load(file);
          const std::int64_t length = replay.inputs.last_frame() - replay.inputs.first_frame();
          if (replay.header.game != game) fail(file.string() + ": it is of another game.");
          if (length > longest_replay) fail(file.string() + ": it has more than 1,000,000 frames.");
          frames += length;
          replays.push_back(std::move(replay));
        },
        [&] { notes.push_back("Left out of the pool: " + printable(message_of(std::current_exception()))); });
    if (frames > most_frames)
      fail(folder.string() + ": a pool may hold 100,000,000 frames. Delete the oldest replays.");
  }
  return replays;
}

void add_to_pool(const std::filesystem::path& folder, const Replay& replay) {
  std::ostringstream bytes;
  replay.write(bytes);
  std::ostringstream name;
  name.imbue(std::locale::classic());
  name << std::hex << Digest{}.add(bytes.view()).value() << ".replay";
  replace_file(folder / name.str(), bytes.view());
}

}  // namespace takt::detail::explorer
