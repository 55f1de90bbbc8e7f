#include "net/comparison.hpp"

#include <algorithm>
#include <utility>

#include "takt/detail/base/mix.hpp"
#include "takt/inspect.hpp"
#include "takt/simulation.hpp"

namespace takt::detail::netplay {
namespace {

constexpr std::size_t most_frames_with_watches = 1024;
constexpr std::size_t most_claims = 64;
constexpr std::int64_t most_suspects_told_at_once = 8;
// These three keep a message within its limit.
constexpr std::int64_t most_chains_sent = 200'000;
constexpr std::size_t most_watches_sent = 4096;
constexpr std::size_t longest_watch_name = 200;

static_assert(fingerprint_version == 1 && protocol_version == 4, "Other fingerprints need another protocol.");

constexpr std::size_t most_pictures = 40;
constexpr std::size_t tasks_for_each_frame = 500;

std::vector<Reading> cut_to_send(std::vector<Reading> readings) {
  readings.resize(std::min(readings.size(), most_watches_sent));
  for (Reading& reading : readings) reading.name = reading.name.substr(0, longest_watch_name);
  // The peer's names pass through the reader, which may change them. These must compare equal.
  return std::get<Watches>(*read_message(message_bytes(Watches{.readings = readings})).message).readings;
}

}  // namespace

// A large world's fingerprint is taken less often, down to four times a second.
Ledger::Entry Ledger::entry_for(const Simulation& simulation) {
  simulation_ = &simulation;
  const World& world = simulation.world();
  const std::int64_t quarter = std::max(1, world.frames_per_second() / 4);
  const auto period =
      std::clamp(static_cast<std::int64_t>(WorldView{world}.task_count() / tasks_for_each_frame),
                 std::int64_t{1}, quarter);

  Entry entry{.watched = with_watches(world, director_of(simulation).digest()), .readings = world.readings()};
  if (world.frame() % period == 0) {
    entry.parts = std::exchange(spare_, {});
    entry.parts.clear();
    entry.fingerprint = fingerprint_of(world, &entry.parts);
  }
  if (world.frame() % quarter == 0) entry.picture = picture_of(simulation, true);
  return entry;
}

void Ledger::add(Entry entry) {
  sum_before_ = sum_;
  sum_ = mixed(sum_, entry.watched);
  if (entry.fingerprint) sum_ = mixed(sum_, *entry.fingerprint);
  chains_.push_back(static_cast<std::uint16_t>(sum_));
  details_.push_back({std::move(entry.readings), std::move(entry.parts)});
  if (details_.size() > most_frames_with_watches) details_.pop_front();

  if (entry.picture.digest) pictures_.emplace(last_frame(), std::move(entry.picture));
  if (pictures_.size() > most_pictures) pictures_.erase(pictures_.begin());
}

void Ledger::forget(std::int64_t frame) {
  for (; !details_.empty() && std::ssize(details_) > last_frame() - frame; details_.pop_front())
    if (details_.front().parts.capacity() > spare_.capacity()) spare_ = std::move(details_.front().parts);
}

void Ledger::forget_chains(std::int64_t frame) {
  for (; first_ <= frame; ++first_) chains_.pop_front();
}

Watches Ledger::watches(std::int64_t frame) const {
  const std::int64_t age = last_frame() - frame;
  if (age >= std::ssize(details_)) return {frame, chain(frame)};
  const Details& details = details_.rbegin()[static_cast<std::ptrdiff_t>(age)];
  return {frame, chain(frame), true, cut_to_send(details.readings), sendable(details.parts)};
}

std::vector<Reading> Ledger::sendable(const Parts& parts) const {
  return cut_to_send(
      named(simulation_->world(), std::span{parts}.first(std::min(parts.size(), most_watches_sent))));
}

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

void Comparison::note(const Header& header) {
  if (header.confirmed <= last_claimed_) return;
  last_claimed_ = header.confirmed;
  if (claims_.size() == most_claims) claims_.pop_back();
  claims_.push_back({header.confirmed, header.chain});
}

void Comparison::check(const Ledger& ledger, Connection& connection) {
  for (; !differs() && !claims_.empty() && claims_.front().frame <= ledger.last_frame();
       claims_.pop_front()) {
    const Claim claim = claims_.front();
    if (claim.frame <= agreed_) continue;  // it is from before the joiner's entrance
    if (claim.chain == ledger.chain(claim.frame)) {
      agreed_ = claim.frame;
    } else {
      suspect(claim.frame, ledger, connection);
    }
  }
  if (!differs()) pictures.check(ledger, agreed_, connection);
}

// With few suspects, to send the watches of each saves asking first which it is.
void Comparison::suspect(std::int64_t last, const Ledger& ledger, Connection& connection) {
  differs_at_ = last;
  if (last - agreed_ <= most_suspects_told_at_once) {
    for (auto frame = agreed_ + 1; frame <= last; ++frame) connection.write(ledger.watches(frame));
    return;
  }
  Chains chains{std::max(agreed_ + 1, last - most_chains_sent)};
  for (auto frame = chains.first_frame; frame <= last; ++frame) chains.chains.push_back(ledger.chain(frame));
  connection.write(chains);
}

bool Comparison::take(const Message& message, const Ledger& ledger, Connection& connection) {
  if (const auto* drawn = std::get_if<Drawn>(&message)) return pictures.take(*drawn), true;
  if (const auto* watches = std::get_if<Watches>(&message); watches && ledger.has(watches->frame)) {
    if (theirs_ || watches->chain == ledger.chain(watches->frame)) return true;
    found(watches->frame, ledger, connection);
    theirs_ = *watches;
    return true;
  }
  const auto* chains = std::get_if<Chains>(&message);
  if (!chains) return false;
  std::int64_t frame = chains->first_frame;
  for (const std::uint16_t chain : chains->chains) {
    if (!ledger.has(frame)) break;
    if (chain != ledger.chain(frame)) {
      found(frame, ledger, connection);
      return true;
    }
    ++frame;
  }
  return false;
}

void Comparison::found(std::int64_t frame, const Ledger& ledger, Connection& connection) {
  if (ours_) return;
  differs_at_ = frame;
  ours_ = ledger.watches(frame);
  connection.write(*ours_);
}

// A peer that is past the end has a later last frame, and does the comparing.
bool Comparison::settled(const Ledger& ledger) const noexcept {
  return agreed_ == ledger.last_frame() || last_claimed_ > ledger.last_frame();
}

Divergence Comparison::divergence(const std::string& peer) const {
  const std::int64_t last = differs_at_.value_or(agreed_ + 1);
  const std::int64_t first = ours_ ? last : agreed_ + 1;
  std::string text = "This game and that of " + peer + " differ from " +
                     (first == last ? "frame " : "a frame between " + std::to_string(first) + " and ") +
                     std::to_string(last) + ".";
  std::optional<Difference> difference;
  if (ours_ && theirs_ && ours_->known && theirs_->known) {
    difference = first_difference(theirs_->readings, ours_->readings);
    if (difference) {
      text += " The first watch to differ: " + to_string(*difference) + " there.";
    } else {
      const std::string part = name_difference(ours_->parts, theirs_->parts);
      text += " In that frame " +
              (part.empty() ? "the stack of scenes differs, or one of thousands of tasks" : part) + ".";
    }
  }
  text +=
      " Logic may depend only on the seed and the input. --check or SessionOptions::check finds state "
      "outside the world.";
  return {text, first, last, std::move(difference)};
}

}  // namespace takt::detail::netplay
