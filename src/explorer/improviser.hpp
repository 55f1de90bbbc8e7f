#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "explorer/dice.hpp"
#include "explorer/path.hpp"
#include "explorer/subject.hpp"

namespace takt::detail::explorer {

/// A move, and for how many frames it is held.
struct Gesture {
  Move move;
  std::size_t frames;
};

/// Makes up input. Each play has a style of its own, since running needs long holds, a menu single taps, and
/// a jump one key that changes while another stays.
class Improviser {
 public:
  using Channels = std::bitset<channel::count>;

  Improviser(const Repertoire& repertoire, Dice& dice);

  /// Chooses a style. A `steady` one does not pause, so that timers run.
  void begin(const Move& held, bool steady = false);
  Gesture next(std::optional<std::size_t> typist);
  /// Says whether the last few frames of this style led to a new state.
  void learn(bool found_new);

  /// Beyond the first seat's actions, only the channels that are known to matter are played.
  [[nodiscard]] bool plays(std::size_t which) const { return known_[which]; }
  void take_up(std::size_t which) { known_.set(which); }
  /// As `next`, but also plays this channel, to learn whether it matters. It uses only values that
  /// `on_keys` can translate.
  Gesture next_trying(std::size_t which);

  /// The same move by the first seat's actions in place of this channel: `left` for a stick pushed left.
  [[nodiscard]] Move on_keys(Move move, std::size_t which) const;

 private:
  enum class Manner : std::uint8_t { taps, chords, changes };
  struct Yield {
    std::size_t found = 0, tried = 0;
  };
  static constexpr std::size_t tempos = 4;

  void choose_style();
  Yield& yield();
  std::uint32_t next_actions(std::uint32_t held);
  std::uint32_t next_choice();
  std::uint32_t next_value(std::size_t which);
  std::uint32_t any_direction();
  std::uint32_t any_of(std::uint32_t actions);
  std::uint32_t any_character();

  Repertoire repertoire_;
  Dice& dice_;
  Channels known_;
  std::array<Yield, 3 * tempos> yields_{};  // by manner and tempo

  Manner manner_ = Manner::taps;
  std::size_t hold_ = 1;       // the longest
  std::uint32_t actions_ = 0;  // that this play uses
  std::size_t eagerness_ = 1;  // of 4: how likely a button is down
  Channels channels_;
  bool resting_ = false;  // between two taps
  bool repeats_ = false;  // it tends to tap the same action again
  std::uint32_t tapped_ = 0;
  std::size_t text_length_ = 1;
  Move move_{};
};

}  // namespace takt::detail::explorer
