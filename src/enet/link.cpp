#include <algorithm>
#include <deque>
#include <map>
#include <sstream>
#include <utility>

#include "base/utf8.hpp"
#include "enet/door.hpp"
#include "enet/relay_route.hpp"
#include "takt/error.hpp"
#include "takt/net/enet.hpp"

namespace takt::net {
namespace {

using namespace detail::enet;
using namespace std::chrono_literals;

constexpr std::size_t most_peers = 128;
constexpr Seconds question_interval = 100ms;
constexpr Seconds longest_step_of_clock = 500ms;
constexpr int signs_of_life_per_timeout = 32;
constexpr int goodbyes = 3;

/// A sealed message names its connection by the start of the joiner's public key.
using ConnectionId = std::array<unsigned char, 4>;

Seconds checked(Seconds timeout) {
  if (!(timeout > 0s)) detail::fail("The timeout of a net::EnetLink must be more than zero.");
  return timeout;
}

std::string in_words(Seconds time) {
  std::ostringstream text;
  text << time.count() << (time == 1s ? " second" : " seconds");
  return text.str();
}

}  // namespace

/// One end of the link, which either listens or joins.
class EnetLink::Endpoint {
 public:
  enum class Side : std::uint8_t { listens, joins };

  /// `other` is what messages call the relay or the listener.
  Endpoint(Side side, std::unique_ptr<Route> route, SharedSecret shared, Seconds timeout, std::string other,
           std::string invitation = {})
      : secret(std::move(shared)),
        route_(std::move(route)),
        timeout_(checked(timeout)),
        other_(std::move(other)),
        invitation_(std::move(invitation)) {
    if (side == Side::listens) {
      door_.emplace(*route_, secret);
    } else {
      joining_.emplace(secret);
    }
  }

  ~Endpoint() {
    while (!remotes_.empty()) dismiss(remotes_.begin());
  }

  [[nodiscard]] std::uint16_t port() const noexcept { return route_->port(); }
  [[nodiscard]] std::string invitation() const { return door_ && opening_ ? std::string{} : invitation_; }

  void send(Peer peer, ByteView packet) {
    if (const auto remote = find(peer); remote != remotes_.end()) send(*remote, Word::packet, packet);
  }

  // Each look at the route ends with one empty answer, so a caller's loop ends however much arrives.
  std::optional<LinkEvent> receive() {
    if (!std::exchange(looked_, true)) look();
    if (events_.empty()) {
      looked_ = false;
      return std::nullopt;
    }
    LinkEvent event = std::move(events_.front());
    events_.pop_front();
    return event;
  }

  void disconnect(Peer peer) {
    std::erase_if(events_, [&](const LinkEvent& event) { return event.peer == peer; });
    if (const auto remote = find(peer); remote != remotes_.end()) dismiss(remote);
  }

  const SharedSecret secret;

 private:
  using Clock = std::chrono::steady_clock;

  struct Remote {
    Peer peer;
    Address address;
    Cipher cipher;
    Seconds heard, spoke;
    std::optional<ListenerHandshake> handshake;  // until its welcome is known to have arrived
  };
  using Remotes = std::map<ConnectionId, Remote>;

  Remotes::iterator find(Peer peer) {
    return std::ranges::find(remotes_, peer, [](const auto& remote) { return remote.second.peer; });
  }

  void look() {
    if (!door_ && !joining_ && remotes_.empty()) return;
    const Clock::time_point time = Clock::now();
    now_ += std::min<Seconds>(time - std::exchange(last_look_, time), longest_step_of_clock);
    route_->poll(now_, {[this](const Address& from, ByteView message) { hear(from, message); },
                        [this](const Address& address) { lose(address); }});
    while (std::optional<Door::Admitted> joiner = door_ ? door_->admit() : std::nullopt)
      admit(joiner->address, joiner->handshake, joiner->handshake);
    tend_remotes();
    if (opening_) keep_opening();
  }

  void hear(const Address& from, ByteView message) {
    if (message.size() < 1 + sizeof(ConnectionId)) return;
    const std::optional<Greeting> greeting = Greeting::read(message);
    const auto remote = remotes_.find(greeting ? read_at<ConnectionId>(greeting->joiner, 0)
                                               : read_at<ConnectionId>(message, 1));
    if (!greeting) {
      if (remote != remotes_.end()) hear_sealed(remote, from, message);
    } else if (joining_) {
      if (joining_->hear(message) && joining_->keys()) admit(from, *joining_, std::nullopt);
    } else if (remote == remotes_.end()) {
      if (door_) door_->hear(from, message);
    } else if (remote->second.handshake) {
      if (const Bytes again = remote->second.handshake->answer(message); !again.empty())
        route_->send(from, again);
    }
  }

  void admit(const Address& address, const Handshake& done, std::optional<ListenerHandshake> to_repeat) {
    const Peer peer{next_peer_++};
    const auto id = read_at<ConnectionId>(done.joiner(), 0);
    if (remotes_.size() == most_peers || remotes_.contains(id)) return;
    remotes_.emplace(id, Remote{peer, address, Cipher{*done.keys()}, now_, now_, std::move(to_repeat)});
    events_.push_back({.kind = LinkEvent::Kind::connected, .peer = peer});
    opening_ = false;
    joining_.reset();
  }

  // Only the newest message moves a peer, so one that was recorded cannot lead the answers astray.
  void hear_sealed(Remotes::iterator sender, const Address& from, ByteView message) {
    Remote& remote = sender->second;
    const std::uint64_t newest = remote.cipher.newest();
    const std::optional<Bytes> opened =
        remote.cipher.open(message[0], message.subspan(1 + sizeof(ConnectionId)));
    if (!opened) return;
    if (remote.cipher.newest() > newest) remote.address = from;
    remote.heard = now_;
    remote.handshake.reset();
    if (Word{message[0]} == Word::packet) {
      const auto bytes = std::as_bytes(std::span{*opened});
      events_.push_back({.peer = remote.peer, .bytes = {bytes.begin(), bytes.end()}});
    } else if (Word{message[0]} == Word::goodbye) {
      hear_goodbye(sender);
    }
  }

  void lose(const Address& address) {
    const auto remote =
        std::ranges::find(remotes_, address, [](const auto& each) { return each.second.address; });
    if (remote != remotes_.end()) hear_goodbye(remote);
  }

  void hear_goodbye(Remotes::iterator remote) {
    report_gone(remote->second.peer, door_ ? NetCode::left : NetCode::inviter_left,
                "The other side closed the connection.");
    remotes_.erase(remote);
  }

  void report_gone(Peer peer, NetCode code, std::string cause) {
    events_.push_back(
        {.kind = LinkEvent::Kind::disconnected, .peer = peer, .cause = std::move(cause), .code = code});
  }

  void send(Remotes::value_type& to, Word word, ByteView message = {}) {
    auto& [id, remote] = to;
    route_->send(remote.address,
                 compose(word, {id, remote.cipher.seal(static_cast<std::uint8_t>(word), message)}));
    remote.spoke = now_;
  }

  Remotes::iterator dismiss(Remotes::iterator remote) {
    for (int i = 0; i < goodbyes; ++i) send(*remote, Word::goodbye);
    return remotes_.erase(remote);
  }

  void tend_remotes() {
    for (auto remote = remotes_.begin(); remote != remotes_.end();) {
      if (now_ - remote->second.heard > timeout_) {
        report_gone(remote->second.peer, NetCode::lost,
                    "Nothing has come from the other side for " + in_words(timeout_) + '.');
        remote = dismiss(remote);
        continue;
      }
      if (now_ - remote->second.spoke > timeout_ / signs_of_life_per_timeout) send(*remote, Word::alive);
      ++remote;
    }
  }

  void keep_opening() {
    const NetCode obstacle = route_->obstacle();
    const NetCode refusal = joining_ ? joining_->refusal() : NetCode::none;
    const std::string silence = "No answer came from " + other_ + " in " + in_words(timeout_ / 2) + ".";
    if (refusal != NetCode::none) {
      give_up(refusal, refusal == NetCode::wrong_code ? "The code is wrong. Ask the listener for it again."
                                                      : "The listener has another version of Takt.");
    } else if (obstacle != NetCode::none && obstacle != NetCode::no_relay) {
      give_up(obstacle, "The relay " + other_ + " refuses. " + std::string{words_for(obstacle)});
    } else if (now_ > timeout_ / 2 && obstacle == NetCode::no_relay) {
      give_up(obstacle, silence + " Check that a relay runs there, and that no firewall stops UDP.");
    } else if (now_ > timeout_ / 2 && joining_) {
      give_up(NetCode::no_answer,
              silence + " Check that a game listens there, and that no firewall stops UDP.");
    } else if (obstacle == NetCode::none && joining_) {
      const Bytes& question = joining_->question();
      if (std::exchange(last_word_, question[0]) == question[0] && now_ - asked_ < question_interval) return;
      asked_ = now_;
      route_->send({}, question);
    } else if (obstacle == NetCode::none) {
      opening_ = false;
    }
  }

  void give_up(NetCode code, std::string cause) {
    report_gone(Peer{next_peer_++}, code, std::move(cause));
    joining_.reset();
    door_.reset();
    invitation_.clear();
    opening_ = false;
  }

  std::unique_ptr<Route> route_;
  Seconds timeout_;
  std::string other_;
  std::string invitation_;
  Clock::time_point last_look_ = Clock::now();
  Seconds now_{};
  Remotes remotes_;
  std::uint32_t next_peer_ = 0;
  std::deque<LinkEvent> events_;
  bool looked_ = false;
  bool opening_ = true;  // until a listener can be reached, or a joiner is in

  std::optional<Door> door_;
  std::optional<JoinerHandshake> joining_;
  Seconds asked_{};
  unsigned char last_word_ = 0;
};

EnetLink EnetLink::listen(const EnetOptions& options) {
  if (is_invitation(options.address))
    detail::fail("That is an invitation, and no address to listen on. Join it.");
  SharedSecret secret{options.code};
  return EnetLink{std::make_unique<Endpoint>(Endpoint::Side::listens, listen_at(Place::read(options.address)),
                                             std::move(secret), options.timeout, "")};
}

EnetLink EnetLink::invite(const InviteOptions& options) {
  const std::optional<RelayUrl> relay = RelayUrl::read(options.relay);
  if (!relay)
    detail::fail("The relay '" + detail::printable(options.relay) +
                 "' is no URL. Give the one that ./relay prints, like https://play.example.org.");
  auto route = std::make_unique<RelayRoute>(dial(*relay), std::nullopt);
  const Invitation invitation{*relay, options.page, route->room(), random_bytes<LinkSecret>()};
  return EnetLink{std::make_unique<Endpoint>(Endpoint::Side::listens, std::move(route),
                                             SharedSecret{invitation.secret}, options.timeout, relay->origin,
                                             invitation.text())};
}

EnetLink EnetLink::join(const EnetOptions& options) {
  if (const std::optional<Invitation> link = Invitation::read(options.address)) {
    return EnetLink{std::make_unique<Endpoint>(
        Endpoint::Side::joins, std::make_unique<RelayRoute>(dial(link->relay), link->room),
        SharedSecret{link->secret}, options.timeout, link->relay.origin, link->text())};
  }
  if (options.address.find_first_of("/#") != std::string::npos) detail::fail(words_for(NetCode::bad_link));
  const Place place = Place::read(options.address);
  std::unique_ptr<Route> route = dial(place);
  return EnetLink{std::make_unique<Endpoint>(Endpoint::Side::joins, std::move(route),
                                             SharedSecret{options.code}, options.timeout, place.text())};
}

EnetLink::EnetLink(std::unique_ptr<Endpoint> endpoint) noexcept : endpoint_{std::move(endpoint)} {}
EnetLink::EnetLink(EnetLink&& other) noexcept = default;
EnetLink& EnetLink::operator=(EnetLink&& other) noexcept = default;
EnetLink::~EnetLink() = default;

std::uint16_t EnetLink::port() const noexcept { return endpoint_->port(); }

std::string EnetLink::invitation() const { return endpoint_->invitation(); }

std::uint64_t EnetLink::identity(std::string_view own_secret) const {
  return endpoint_->secret.hash_with(own_secret);
}

void EnetLink::send(Peer peer, std::span<const std::byte> packet) {
  if (packet.size() > max_packet_size)
    detail::fail("A packet has " + std::to_string(packet.size()) + " bytes, and a link carries at most " +
                 std::to_string(max_packet_size) + ". Split it.");
  endpoint_->send(peer, {reinterpret_cast<const unsigned char*>(packet.data()), packet.size()});
}

std::optional<LinkEvent> EnetLink::receive() { return endpoint_->receive(); }

void EnetLink::disconnect(Peer peer) { endpoint_->disconnect(peer); }

}  // namespace takt::net
