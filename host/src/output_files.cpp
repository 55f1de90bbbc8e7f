#include "output_files.hpp"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <fstream>
#include <string>
#include <system_error>

#include "utf8_path.hpp"

namespace takt::host {
namespace {

struct FileUse {
  std::string user;
  std::filesystem::path file;
};

/// Proves that files can be written, without emptying them. Those that it had to make go when it does.
class TrialFiles {
 public:
  TrialFiles() = default;
  TrialFiles(const TrialFiles&) = delete;
  TrialFiles& operator=(const TrialFiles&) = delete;
  ~TrialFiles() {
    std::error_code left_behind;
    for (const std::filesystem::path& file : made_) remove(file, left_behind);
  }

  void open(const std::filesystem::path& file, bool is_new) {
    if (!std::ofstream{file, std::ios::app})
      throw Error{file.string() + ": cannot be written: " + std::generic_category().message(errno) + "."};
    if (is_new) made_.push_back(canonical(file));  // the file itself, if the path is a link
  }

 private:
  std::vector<std::filesystem::path> made_;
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
  TrialFiles trial;
  for (const FileUse& output :
       {FileUse{"--record", flags.record}, FileUse{"--screenshot", flags.screenshot},
        FileUse{"--fingerprints", flags.fingerprints}, FileUse{"--vcd", flags.vcd},
        FileUse{"--trace", flags.trace}, FileUse{"--record-script", flags.record_script},
        FileUse{"--save", flags.save}}) {
    std::error_code unknown;
    const std::filesystem::file_status found = status(output.file, unknown);
    if (output.file.empty() || is_other(found)) continue;  // a pipe or a device holds nothing to lose
    if (!exists(found)) trial.open(output.file, true);
    for (const FileUse& other : uses) {
      if (output.user == "--save" && other.user == "--load") continue;  // a save replaces its file whole
      if (equivalent(output.file, other.file, unknown))
        throw Error{output.file.string() + ": " + output.user + " would overwrite a file that " + other.user +
                    " uses. Give it another name."};
    }
    trial.open(output.file, false);
    uses.push_back(output);
  }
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
