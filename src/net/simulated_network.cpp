#include "takt/net/simulated_network.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <utility>

#include "takt/random.hpp"

namespace takt::net {
namespace {

Conditions possible(const Conditions& conditions) {
  for (const double chance : {conditions.loss, conditions.duplication, conditions.reordering})
    if (const bool valid = chance >= 0 && chance <= 1; !valid)
      detail::fail("A chance in net::Conditions is from 0 to 1: write 5% as 0.05.");
  for (const Seconds time : {conditions.latency, conditions.jitter})
    if (!std::isfinite(time.count()) || time < Seconds{})
      detail::fail("A time in net::Conditions must be finite, and not negative.");
  return conditions;
}

}  // namespace

class SimulatedNetwork::End final : public Link {
 public:
  End(State& network, Peer name) noexcept : network_(&network), name_(name) {}

  void send(Peer peer, std::span<const std::byte> packet) override;
  void disconnect(Peer peer) override;
  std::optional<LinkEvent> receive() override;

  void connect(const End& other, Seconds time) {
    peers_.emplace(other.name_, time);
    arrivals_.emplace(time, LinkEvent{LinkEvent::Kind::connected, other.name_});
  }

  Conditions to_listener;
  Conditions from_listener;

 private:
  void post(Peer peer, const LinkEvent& event, bool last);

  State* network_;
  Peer name_;
  std::map<Peer, Seconds> peers_;  // with the time from which each is connected
  std::multimap<Seconds, LinkEvent> arrivals_;
};

struct SimulatedNetwork::State {
  double random() noexcept { return detail::random_unit(stream); }

  Conditions conditions;
  std::uint64_t stream;
  Seconds now{};
  std::deque<End> ends{};  // by name. The first is the listener's
};

void SimulatedNetwork::End::post(Peer peer, const LinkEvent& event, bool last) {
  End& other = network_->ends[static_cast<std::size_t>(peer)];
  const auto connected = other.peers_.find(name_);
  const Conditions& way = peer == Peer{} ? to_listener : other.from_listener;
  if (connected == other.peers_.end() || network_->random() < way.loss) return;
  for (int copies = network_->random() < way.duplication ? 2 : 1; copies > 0; --copies) {
    Seconds delay = way.latency + (way.jitter * (last ? 1 : (2 * network_->random()) - 1));
    if (network_->random() < way.reordering) delay += way.latency * network_->random();
    other.arrivals_.emplace(std::max(network_->now + delay, connected->second), event);
  }
}

void SimulatedNetwork::End::send(Peer peer, std::span<const std::byte> packet) {
  if (peers_.contains(peer))
    post(peer, {LinkEvent::Kind::packet, name_, {packet.begin(), packet.end()}}, false);
}

void SimulatedNetwork::End::disconnect(Peer peer) {
  if (peers_.erase(peer) > 0) post(peer, {LinkEvent::Kind::disconnected, name_, {}, "It has hung up."}, true);
}

std::optional<LinkEvent> SimulatedNetwork::End::receive() {
  while (!arrivals_.empty() && arrivals_.begin()->first <= network_->now) {
    LinkEvent event = std::move(arrivals_.extract(arrivals_.begin()).mapped());
    if (!peers_.contains(event.peer)) continue;
    if (event.kind == LinkEvent::Kind::disconnected) peers_.erase(event.peer);
    return event;
  }
  return std::nullopt;
}

SimulatedNetwork::SimulatedNetwork(const Conditions& conditions, std::uint64_t seed)
    : state_(std::make_unique<State>(State{possible(conditions), seed})) {
  state_->ends.emplace_back(*state_, Peer{});
}

SimulatedNetwork::~SimulatedNetwork() = default;

Link& SimulatedNetwork::listener() noexcept { return state_->ends.front(); }

Link& SimulatedNetwork::join() {
  End& joiner = state_->ends.emplace_back(*state_, static_cast<Peer>(state_->ends.size()));
  joiner.to_listener = joiner.from_listener = state_->conditions;
  state_->ends.front().connect(joiner, state_->now + state_->conditions.latency);
  joiner.connect(state_->ends.front(), state_->now + (2 * state_->conditions.latency));
  return joiner;
}

void SimulatedNetwork::set_conditions(const Link& joiner, const Conditions& to_listener,
                                      const Conditions& from_listener) {
  const auto found = std::find_if(state_->ends.begin() + 1, state_->ends.end(),
                                  [&](const End& end) { return &end == &joiner; });
  if (found == state_->ends.end())
    detail::fail("SimulatedNetwork::set_conditions takes a link that this network's join() has given.");
  found->to_listener = possible(to_listener);
  found->from_listener = possible(from_listener);
}

void SimulatedNetwork::advance(Seconds elapsed) { state_->now += elapsed; }

}  // namespace takt::net
