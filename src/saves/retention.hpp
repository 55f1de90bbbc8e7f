#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <set>
#include <utility>
#include <vector>

#include "saves/save_files.hpp"

namespace takt::detail {

/// Which of the saves that are aside, the latest first, may go. The last five stay, and the longest. So does
/// the longest of each of the last five playthroughs, or a player who loads one save again and again would
/// push out all others. For the same reason, games that are no playthrough of the player's count apart.
[[nodiscard]] inline std::vector<const AsideFile*> surplus_of(const std::vector<AsideFile>& aside) {
  constexpr std::size_t kept_count = 5;
  const auto playthrough = [](const AsideFile* file) { return file->summary.lineage.playthrough; };
  std::vector<const AsideFile*> surplus;
  for (const bool own : {true, false}) {
    std::vector<const AsideFile*> files;
    for (const AsideFile& file : aside)
      if (file.good() && !file.imported && (playthrough(&file) != 0) == own) files.push_back(&file);
    if (files.size() <= kept_count) continue;

    std::set<const AsideFile*> kept{files.begin(), files.begin() + kept_count};
    std::set<std::uint64_t> recent;
    for (const AsideFile* file : files)
      if (recent.size() < kept_count) recent.insert(playthrough(file));
    std::ranges::sort(files, std::greater{}, [](const AsideFile* file) {
      return std::pair{file->summary.seconds_played(), file->number};
    });
    kept.insert(files.front());
    for (const AsideFile* file : files)
      if (recent.erase(playthrough(file)) == 0 && !kept.contains(file)) surplus.push_back(file);
  }
  return surplus;
}

}  // namespace takt::detail
