#include "net/picture_comparison.hpp"

#include <utility>

#include "net/comparison.hpp"

namespace takt::detail::netplay {

void PictureComparison::take(const Drawn& drawn) {
  constexpr std::size_t most_waiting = 64;
  if (theirs_.size() == most_waiting) theirs_.pop_front();
  theirs_.push_back(drawn);
}

void PictureComparison::check(const Ledger& ledger, std::int64_t agreed, Connection& connection) {
  const auto& ours = ledger.pictures();
  for (auto next = ours.upper_bound(sent_); !differs_at_ && next != ours.end(); ++next)
    connection.write(Drawn{sent_ = next->first, *next->second.digest});

  for (; !theirs_.empty() && theirs_.front().frame <= agreed; theirs_.pop_front()) {
    Drawn& theirs = theirs_.front();
    if (theirs.frame == differs_at_ && theirs.calls && our_calls_) their_calls_ = std::move(theirs.calls);
    const auto found = ours.find(theirs.frame);
    if (differs_at_ || found == ours.end()) continue;
    if (found->second.digest == theirs.digest) {
      same_until_ = theirs.frame;
      continue;
    }
    differs_at_ = theirs.frame;
    our_calls_ = ledger.sendable(found->second.calls);
    their_calls_ = std::move(theirs.calls);
    connection.write(Drawn{theirs.frame, *found->second.digest, our_calls_});
  }
}

std::optional<Divergence> PictureComparison::take_divergence(const std::string& peer) {
  if (!our_calls_ || !their_calls_) return std::nullopt;
  const std::string call = name_difference(*std::exchange(our_calls_, std::nullopt), *their_calls_);
  return Divergence{
      "This game and that of " + peer + " would draw different pictures, from a frame between " +
          std::to_string(same_until_ + 1) + " and " + std::to_string(*differs_at_) + ": " +
          (call.empty() ? "one of thousands of drawing calls differs" : call) +
          ". Either the two games differ, or draw() reads something outside the world, such as a "
          "clock. --check or SessionOptions::check tells which.",
      same_until_ + 1, *differs_at_};
}

}  // namespace takt::detail::netplay
