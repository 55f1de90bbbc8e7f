#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "saves/bundle.hpp"
#include "saves/save_files.hpp"

namespace takt::detail {

/// Decides, from the files as they are now, where a save goes and what it may replace. Hold the folder's lock
/// for all calls but `park`. A step that fails, or a kill, leaves every game that could be loaded before.
class SaveFolder {
 public:
  struct Contents {
    std::vector<SlotEntry> slots{};
    std::vector<SlotEntry> aside{};
    std::uint64_t autosave = 0;  ///< the `Lineage::id` of that slot's save, if it has one
    Bests bests{};
  };

  explicit SaveFolder(SaveFiles files) : files_(std::move(files)) {}

  [[nodiscard]] const SaveFiles& files() const noexcept { return files_; }
  /// What a player should hear of the calls since the last time.
  [[nodiscard]] std::vector<SaveCode> take_news() { return std::exchange(news_, {}); }

  [[nodiscard]] Contents list();
  /// `verb` is one of the three that load.
  [[nodiscard]] Trouble read(SaveProtocol::Verb verb, int number, Save& save);
  /// The checkpoints of the slots' saves that are older than the bests.
  [[nodiscard]] std::vector<Checkpoint> checkpoints_of_first_format();
  /// Whether a small save could be written now.
  [[nodiscard]] Trouble probe() const;

  /// Stores the saves, each as its claim allows, and merges the bests.
  [[nodiscard]] Trouble store(const Bundle& bundle);
  /// Without a claim, whatever the slot holds. With one, the autosave that the claim would replace.
  [[nodiscard]] Trouble erase(int number, const Claim* claim);

  /// Leaves a bundle for whoever has the lock next. It reads no file, and replaces none.
  [[nodiscard]] Trouble park(const Bundle& bundle) const;
  /// Stores what is parked, and removes the drafts that killed processes have left.
  [[nodiscard]] Trouble settle();

  /// All that can be loaded.
  [[nodiscard]] Bundle export_all();
  /// A bundle or one save. If any part of it cannot be loaded, nothing changes.
  [[nodiscard]] Trouble import(std::string_view bytes);

 private:
  [[nodiscard]] Trouble autosave(const Claim& claim, std::string_view bytes);
  [[nodiscard]] Trouble set_aside(const SaveFile& file, bool imported);
  [[nodiscard]] Trouble import_entry(const Bundle::Entry& entry);
  void remove_aside(const Claim& claim, bool spares_latest);
  [[nodiscard]] bool is_aside(std::uint64_t id);
  [[nodiscard]] Trouble read_bests(Bests& bests) const;
  [[nodiscard]] Trouble merge_bests(const Bests& offered);

  SaveFiles files_;
  std::vector<SaveCode> news_;
};

}  // namespace takt::detail
