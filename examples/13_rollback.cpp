// Two worlds of Pong over a link with delay, jitter and loss. Each guesses the other's input, and rolls back
// when it was wrong. `Peer` does what a library such as GGPO or GekkoNet would.
#include <algorithm>
#include <array>
#include <iostream>
#include <map>
#include <random>
#include <takt/reconciler.hpp>
#include <takt/rollback.hpp>
#include <takt/simulation.hpp>
#include <vector>

#include "pong/game.hpp"

using Keys = std::vector<std::uint32_t>;  // what one player holds in each frame

struct Packet {
  std::size_t first;  // frames that the receiver is known to have
  Keys keys;          // all later ones, so that the next packet makes up for a lost one
  std::size_t heard;
};

class Peer {
 public:
  explicit Peer(std::size_t seat) : seat_(seat) { rollback_.save(); }

  void play(std::uint32_t held) {
    mine_.push_back(held);
    advance();
  }

  [[nodiscard]] Packet packet() const {
    return {acknowledged_,
            {mine_.begin() + static_cast<std::ptrdiff_t>(acknowledged_), mine_.end()},
            theirs_.size()};
  }

  void receive(const Packet& packet) {
    acknowledged_ = std::max(acknowledged_, packet.heard);
    const std::size_t known = theirs_.size();
    while (theirs_.size() < packet.first + packet.keys.size())
      theirs_.push_back(packet.keys[theirs_.size() - packet.first]);

    std::size_t right = known;
    while (right < used_.size() && used_[right] == their_keys(right)) ++right;
    if (right < used_.size()) {
      ++wrong_guesses;
      rollback_.load(static_cast<std::int64_t>(right));
      for (used_.resize(right); used_.size() < mine_.size();) advance();
    }
    while (checksums.size() < std::min(theirs_.size(), mine_.size())) confirm(std::ssize(checksums) + 1);
  }

  std::vector<std::uint64_t> checksums;
  int wrong_guesses = 0;
  int sounds_heard = 0;

 private:
  // The guess is that they still hold what they held last.
  [[nodiscard]] std::uint32_t their_keys(std::size_t index) const {
    return theirs_.empty() ? 0 : theirs_[std::min(index, theirs_.size() - 1)];
  }

  void advance() {
    takt::Input input;
    input.seats[seat_].held = mine_[used_.size()];
    input.seats[1 - seat_].held = used_.emplace_back(their_keys(used_.size()));
    rollback_.advance(input);
    speaker_.record(rollback_.save(), simulation_.audio().started());
  }

  void confirm(std::int64_t frame) {
    checksums.push_back(rollback_.checksum(frame));
    rollback_.confirm(frame);
    speaker_.confirm(frame);
  }

  std::size_t seat_;
  Keys mine_, theirs_, used_;
  std::size_t acknowledged_ = 0;
  takt::Simulation simulation_{pong::game()};
  takt::Rollback<takt::Input> rollback_{simulation_};
  takt::Reconciler<takt::Sound> speaker_{{
      .start = [this](const takt::Sound&, auto) { ++sounds_heard; },
      .stop = [this](const takt::Sound&, auto) { --sounds_heard; },
  }};
};

int main() {
  constexpr std::size_t frames = 10'000;
  std::array<Peer, 2> peers{Peer{0}, Peer{1}};
  std::array<std::uint32_t, 2> held{};
  std::multimap<std::size_t, std::pair<std::size_t, Packet>> in_flight;  // by the time of arrival
  std::mt19937 random{1};

  for (std::size_t now = 0; now < frames + 100; ++now) {
    for (std::size_t side = 0; side < 2; ++side) {
      // Both choose "Two players", and then move at random.
      if (now < 4)
        held[side] = std::array{takt::Action::down.bit(), 0U, takt::Action::confirm.bit(), 0U}[now];
      if (now >= 4 && random() % 5 == 0) held[side] = static_cast<std::uint32_t>(random() % 3);
      if (now < frames) peers[side].play(held[side]);
      if (random() % 10 != 0) in_flight.insert({now + 3 + (random() % 5), {1 - side, peers[side].packet()}});
    }
    for (auto due = in_flight.begin(); due != in_flight.end() && due->first <= now;
         due = in_flight.erase(due))
      peers[due->second.first].receive(due->second.second);
  }

  const auto& [left, right] = peers;
  std::cout << left.checksums.size() << " frames confirmed, after " << left.wrong_guesses
            << " wrong guesses\n";
  const bool agree = left.checksums == right.checksums && left.sounds_heard == right.sounds_heard;
  return agree && left.checksums.size() == frames && left.wrong_guesses > 500 ? 0 : 1;
}
