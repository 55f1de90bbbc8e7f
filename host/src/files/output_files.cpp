#include "files/output_files.hpp"

#include <algorithm>
#include <cctype>
#include <fstream>
#include <string>
#include <system_error>

#include "platform/utf8_path.hpp"
#include "takt/detail/base/text.hpp"

namespace takt::host {
namespace {

struct FileUse {
  std::string user;
  std::filesystem::path file;
};

}  // namespace

void check_outputs(const Flags& flags, const std::vector<std::filesystem::path>& own) {
  std::vector<FileUse> uses{{"--script", flags.script},
                            {"--replay", flags.replay},
                            {"--load", flags.load},
                            {"--bindings", flags.bindings},
                            {"--scenes", flags.scenes}};
  for (const std::filesystem::path& file : own) uses.push_back({"the game", file});

  // Once each output exists, the file system itself says which paths are the same.
  std::vector<std::filesystem::path> made;
  const auto remove_made = defer([&] {
    for (std::error_code left_behind; const std::filesystem::path& file : made) remove(file, left_behind);
  });
  const auto try_open = [&](const std::filesystem::path& file, bool is_new) {  // without emptying it
    if (!std::ofstream{file, std::ios::app})
      throw Error{file.string() + ": cannot be written: " + detail::system_cause() + "."};
    if (is_new) made.push_back(canonical(file));  // the file itself, if the path is a link
  };
  for (const FileUse& output :
       {FileUse{"--record", flags.record}, FileUse{"--screenshot", flags.screenshot},
        FileUse{"--fingerprints", flags.fingerprints}, FileUse{"--vcd", flags.vcd},
        FileUse{"--trace", flags.trace}, FileUse{"--record-script", flags.record_script},
        FileUse{"--save", flags.save}}) {
    std::error_code unknown;
    const std::filesystem::file_status found = status(output.file, unknown);
    if (output.file.empty() || is_other(found)) continue;  // a pipe or a device holds nothing to lose
    if (!exists(found)) try_open(output.file, true);
    for (const FileUse& other : uses) {
      if (output.user == "--save" && other.user == "--load") continue;  // a save replaces its file whole
      if (equivalent(output.file, other.file, unknown))
        throw Error{output.file.string() + ": " + output.user + " would overwrite a file that " + other.user +
                    " uses. Give it another name."};
    }
    try_open(output.file, false);
    uses.push_back(output);
  }
}

Replay load_replay(const Game& game, const Flags& flags) {
  // A pipe can be read only once.
  if (std::error_code unknown; is_regular_file(flags.replay, unknown))
    ReplayHeader::load(flags.replay).check_fit(game);
  Replay replay = Replay::load(flags.replay);
  if (replay.cut_off)
    detail::log_warning(flags.replay.string() + ": the replay is cut off. It is whole up to frame " +
                        std::to_string(replay.inputs.last_frame()) + ".");
  if (flags.ignore_checksums) replay.checksums.clear();
  return replay;
}

std::filesystem::path unused_replay_file(const Game& game, const std::string& occasion,
                                         const std::filesystem::path& folder) {
  std::string name = game.name;
  std::ranges::replace_if(name, [](unsigned char c) { return c < 128 && std::isalnum(c) == 0; }, '-');
  name += '-' + occasion;
  std::filesystem::path file = folder / utf8_path(name + ".replay");
  for (int copy = 2; exists(symlink_status(file)); ++copy)
    file = folder / utf8_path(name + '-' + std::to_string(copy) + ".replay");
  return file;
}

}  // namespace takt::host
