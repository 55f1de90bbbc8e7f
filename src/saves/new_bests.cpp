#include "saves/new_bests.hpp"

#include "base/exceptions.hpp"
#include "saves/save_folder.hpp"
#include "takt/game.hpp"

namespace takt::detail {

// A checkpoint that the game cannot read has no bests, and says what is wrong once it is loaded.
void NewBests::find_in_old_saves(const Game& game, SaveFolder& folder, const Bests& stored) {
  for (const Checkpoint& checkpoint : folder.checkpoints_of_first_format()) {
    attempt(
        [&] {
          for (const auto& [best, score] : game.find_bests(checkpoint))
            old_.offer(best, score.number, score.text);
        },
        [] {});
  }
  old_.merge(stored);
  if (old_ == stored) old_ = {};
  offered_ = old_;
}

void NewBests::offer(const Bests& bests, bool by_hand) {
  offered_.merge(bests);
  if (!by_hand) return;
  unstored_.merge(std::exchange(old_, {}));
  unstored_.merge(bests);
}

Bests NewBests::added_to(Bests stored) const {
  stored.merge(offered_);
  return stored;
}

}  // namespace takt::detail
