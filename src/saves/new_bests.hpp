#pragma once

#include <utility>

#include "scenes/bests.hpp"

namespace takt {
struct Game;
}

namespace takt::detail {

class SaveFolder;

/// The bests that the folder may lack. The game hears of all, but only the player's own play stores any.
class NewBests {
 public:
  /// Takes those that `Game::find_bests` sees in saves of the first format, unless `stored` has them.
  void find_in_old_saves(const Game& game, SaveFolder& folder, const Bests& stored);
  void offer(const Bests& bests, bool by_hand);

  /// What the game is to hear.
  [[nodiscard]] Bests added_to(Bests stored) const;

  [[nodiscard]] const Bests& unstored() const noexcept { return unstored_; }
  [[nodiscard]] Bests take_unstored() noexcept { return std::exchange(unstored_, {}); }
  /// They could not be stored.
  void put_back(const Bests& bests) { unstored_.merge(bests); }

 private:
  Bests offered_;  // in this run
  Bests old_;      // until the player plays by hand
  Bests unstored_;
};

}  // namespace takt::detail
