#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "explorer/dice.hpp"
#include "explorer/path.hpp"
#include "explorer/seeing/look.hpp"

namespace takt::detail::explorer {

/// Steers one long play, in legs of a second or so. The archive sees no progress in a rally, or in staying
/// alive, since nothing changes. So this goes straight on as a blind player would, but backs up whenever a
/// change comes that it has set out to avoid.
///
/// It cannot know that to lose a heart is bad, and to hurt the boss is good. Each play guesses, and a guess
/// that has led to news is tried again.
class LongPlay {
 public:
  /// `buttons` are the actions that it may keep down.
  LongPlay(Dice& dice, std::uint32_t buttons) : dice_(dice), buttons_(buttons) {}

  /// It ends after about `patience` frames in which it has found no news, and come no farther in any way.
  void begin(const Spot& from, std::size_t patience);
  [[nodiscard]] bool is_over() const noexcept { return best_.empty(); }
  /// Whether it avoids changes of a number that goes both ways. The next frame may undo one, so it must
  /// look at every frame.
  [[nodiscard]] bool avoids_swings() const noexcept { return guess_.of_swings; }
  [[nodiscard]] std::uint32_t held() const noexcept { return held_; }

  [[nodiscard]] const Spot& start_of_leg() const noexcept {
    return branch_.empty() ? best_[fork_] : branch_.back();
  }
  /// The first look of a leg is where it starts.
  void begin_leg(const Look& look);
  [[nodiscard]] bool accepts(const Look& look);
  /// `end` is empty for a leg that was cut short.
  void end_leg(std::optional<Spot> end, std::size_t frames, bool had_news);

 private:
  struct Change {
    std::size_t gauge;
    bool rises;

    bool operator==(const Change&) const = default;
  };

  struct Guess {
    std::vector<Change> avoided{};
    bool of_swings = false;
    bool unless_repaid = false;  // one is fine if a one-way change comes with it, as when a shot hits
    bool is_made = false;

    bool operator==(const Guess&) const = default;
  };

  struct Number {
    std::array<std::size_t, 2> changes{};          // how often it has ever fallen, and risen
    std::optional<double> last{};                  // in this leg
    std::optional<std::array<double, 2>> range{};  // in this play
  };

  Guess guess();
  void take_in(const Fact& fact);
  void back_up();

  Dice& dice_;
  std::uint32_t buttons_;
  std::vector<Number> numbers_;  // by gauge
  std::vector<Guess> fruitful_;  // the last few

  Guess guess_;
  std::vector<Spot> best_;    // the ends of the legs of the way that has come farthest
  std::size_t fork_ = 0;      // where the present try leaves that way
  std::vector<Spot> branch_;  // the ends of that try's legs
  std::size_t failures_ = 0;  // of late
  std::size_t patience_ = 0;
  std::size_t frames_without_news_ = 0;
  std::size_t frames_without_gain_ = 0;
  std::uint32_t held_ = 0;  // buttons that stay down while each leg brings an effort (see `Fact::Kind`)
  bool has_made_an_effort_ = false;
  bool has_lost_ = false, is_repaid_ = false;  // since the last look
};

}  // namespace takt::detail::explorer
