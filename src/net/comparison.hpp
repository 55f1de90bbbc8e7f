#pragma once

#include <cassert>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "net/connection.hpp"
#include "net/messages.hpp"
#include "takt/detail/world/fingerprint.hpp"
#include "takt/divergence.hpp"

namespace takt::detail::netplay {

/// What the confirmed frames came to, from the entrance on. A frame's chain folds in the watches and
/// fingerprints of all frames up to it, so that a lost packet hides no difference, not even one that heals.
/// Only 16 bits of it are compared: a difference that slips through shows in the next frame.
class Ledger {
 public:
  /// What one frame came to. It is taken as the frame runs, so that nobody need go back there.
  struct Entry {
    std::uint64_t watched = 0;  // with the stack of scenes
    std::optional<std::uint64_t> fingerprint{};
    std::vector<Reading> readings{};
    Parts parts{};
    Picture picture{};
  };

  explicit Ledger(std::int64_t first_frame = 0, std::uint64_t sum_before = 0)
      : sum_(sum_before), first_(first_frame) {}

  /// Of the frame in which the simulation stands.
  [[nodiscard]] Entry entry_for(const Simulation& simulation);
  /// Adds the next frame.
  void add(Entry entry);
  /// Frees the watches of the frames up to this one.
  void forget(std::int64_t frame);
  /// The same for the chains, which only a newcomer needs.
  void forget_chains(std::int64_t frame);

  /// For a ledger that is to begin with the last frame.
  [[nodiscard]] std::uint64_t sum_before_last() const noexcept { return sum_before_; }
  [[nodiscard]] std::int64_t last_frame() const noexcept { return first_ + std::ssize(chains_) - 1; }
  [[nodiscard]] bool has(std::int64_t frame) const noexcept {
    return frame >= first_ && frame <= last_frame();
  }
  [[nodiscard]] std::uint16_t chain(std::int64_t frame) const {
    assert(has(frame));
    return chains_[static_cast<std::size_t>(frame - first_)];
  }
  [[nodiscard]] Watches watches(std::int64_t frame) const;

  /// The pictures of the last few seconds, four to a second.
  [[nodiscard]] const std::map<std::int64_t, Picture>& pictures() const noexcept { return pictures_; }
  [[nodiscard]] std::vector<Reading> sendable(const Parts& parts) const;

 private:
  struct Details {
    std::vector<Reading> readings;
    Parts parts;
  };

  const Simulation* simulation_ = nullptr;
  std::map<std::int64_t, Picture> pictures_;
  std::uint64_t sum_;
  std::uint64_t sum_before_ = 0;
  std::int64_t first_;
  std::deque<std::uint16_t> chains_;
  std::deque<Details> details_;  // of the last frames
  Parts spare_;                  // memory for the next entry
};

/// Compares what two peers would draw, in frames whose worlds agree. After one difference it stops.
class PictureComparison {
 public:
  void take(const Drawn& drawn);
  void check(const Ledger& ledger, std::int64_t agreed, Connection& connection);

  /// Gives a difference once. `peer` is as in "player 2".
  [[nodiscard]] std::optional<Divergence> take_divergence(const std::string& peer);

 private:
  std::deque<Drawn> theirs_;
  std::int64_t sent_ = 0;  // a joiner is in frame 0 before it is admitted
  std::int64_t same_until_ = 0;
  std::optional<std::int64_t> differs_at_;
  std::optional<std::vector<Reading>> our_calls_;
  std::optional<std::vector<Reading>> their_calls_;
};

/// Compares the ledger with one peer's. When they differ, the two find the first such frame, and swap its
/// watches.
class Comparison {
 public:
  /// For a peer that enters at this frame.
  explicit Comparison(std::int64_t first_frame = 0) : agreed_(first_frame - 1) {}

  void note(const Header& header);
  /// Compares what both sides have confirmed by now.
  void check(const Ledger& ledger, Connection& connection);
  /// False for a message that is not its own.
  bool take(const Message& message, const Ledger& ledger, Connection& connection);

  [[nodiscard]] std::int64_t agreed() const noexcept { return agreed_; }
  /// Whether nothing up to the ledger's end is left to compare.
  [[nodiscard]] bool settled(const Ledger& ledger) const noexcept;
  [[nodiscard]] bool differs() const noexcept { return differs_at_.has_value(); }
  /// The two differ, and there is no more to learn.
  [[nodiscard]] bool explained() const noexcept { return theirs_.has_value(); }

  /// All that is known of the difference. `peer` is as in "player 2".
  [[nodiscard]] Divergence divergence(const std::string& peer) const;

  PictureComparison pictures;

 private:
  struct Claim {
    std::int64_t frame;
    std::uint16_t chain;
  };

  /// The first frame to differ is after the agreed one, and no later than `last`.
  void suspect(std::int64_t last, const Ledger& ledger, Connection& connection);
  void found(std::int64_t frame, const Ledger& ledger, Connection& connection);

  std::deque<Claim> claims_;
  std::int64_t last_claimed_ = -1;
  std::int64_t agreed_;
  std::optional<std::int64_t> differs_at_;
  std::optional<Watches> ours_;
  std::optional<Watches> theirs_;
};

}  // namespace takt::detail::netplay
