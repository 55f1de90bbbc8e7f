#include <algorithm>
#include <deque>
#include <map>
#include <sstream>
#include <utility>

#include "handshake.hpp"
#include "socket.hpp"
#include "takt/error.hpp"
#include "takt/net/enet.hpp"

namespace takt::net {
namespace {

using namespace detail::enet;
using namespace std::chrono_literals;
using LinkClock = std::chrono::steady_clock;

constexpr std::size_t listener_connections = 64;
constexpr auto question_interval = 100ms;
constexpr auto dial_interval = 2s;  // ENet's own tries grow ever rarer, and the listener may start late
constexpr int signs_of_life_per_timeout = 16;
constexpr int goodbyes = 3;

Seconds timeout_of(const EnetOptions& options) {
  if (!(options.timeout > 0s)) detail::fail("net::EnetOptions::timeout must be more than zero.");
  return options.timeout;
}

std::string in_words(Seconds time) {
  std::ostringstream text;
  text << time.count() << (time == 1s ? " second" : " seconds");
  return text.str();
}

std::string in_words(JoinerHandshake::Refusal refusal) {
  switch (refusal) {
    case JoinerHandshake::Refusal::wrong_code: return "The code is wrong. Ask the listener for it again.";
    case JoinerHandshake::Refusal::other_version:
      return "The listener has another version of Takt. Both sides need the same build of the game.";
    case JoinerHandshake::Refusal::impostor: break;
  }
  return "The machine that answered does not know the code. Check the address.";
}

}  // namespace

/// One end of the link, which either listens or joins.
class EnetLink::Endpoint {
 public:
  Endpoint(const EnetOptions& options, const ENetAddress& address, Lock lock)
      : timeout_{timeout_of(options)}, socket_{&address, listener_connections}, lock_{std::move(lock)} {}

  Endpoint(const EnetOptions& options, const ENetAddress& address, JoinerHandshake handshake)
      : timeout_{timeout_of(options)}, socket_{nullptr, 1}, joined_port_{address.port} {
    joining_ = Joining{std::move(handshake), options.address, address, now_, now_, {}};
    socket_.connect(address);
  }

  ~Endpoint() {
    while (!members_.empty()) disconnect(members_.begin()->second.peer);
  }

  [[nodiscard]] std::uint16_t port() const noexcept { return lock_ ? socket_.port() : joined_port_; }

  void send(Peer peer, ByteView packet) {
    if (const auto member = find(peer); member != members_.end()) send(*member, Channel::packet, packet);
  }

  // Each look at the socket ends with one empty answer, so a caller's loop ends however much arrives.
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
    if (const auto member = find(peer); member != members_.end()) dismiss(member);
  }

 private:
  /// Has connected to the listener, but has not shown that it knows the code.
  struct Stranger {
    LinkClock::time_point since;
    enet_uint32 connect_id;
    std::optional<ListenerHandshake> handshake{};
  };

  struct Remote {
    Peer peer;
    Cipher cipher;
    LinkClock::time_point heard, spoke;
    Bytes welcome;  // the listener's, in case it was lost
  };
  using Members = std::map<ENetPeer*, Remote>;

  struct Joining {
    JoinerHandshake handshake;
    std::string name;
    ENetAddress address;
    LinkClock::time_point since, dialled, asked;
  };

  Members::iterator find(Peer peer) {
    return std::ranges::find(members_, peer, [](const auto& member) { return member.second.peer; });
  }

  void look() {
    if (!lock_ && !joining_ && members_.empty()) return;  // a joiner that is done must not become a listener
    now_ = LinkClock::now();
    socket_.poll([this](ENetPeer& from, Channel channel, ByteView message) {
      if (const auto member = members_.find(&from); member != members_.end()) {
        hear_member(member, channel, message);
      } else if (channel == Channel::handshake) {
        lock_ ? hear_stranger(from, message) : hear_listener(from, message);
      }
    });
    tend_members();
    if (lock_) tend_strangers();
    if (joining_) keep_joining();
  }

  void admit(ENetPeer& connection, const SessionKeys& keys, Bytes welcome) {
    const Peer peer{next_peer_++};
    members_.emplace(&connection, Remote{peer, Cipher{keys}, now_, now_, std::move(welcome)});
    events_.push_back({.kind = LinkEvent::Kind::connected, .peer = peer});
  }

  void report_gone(Peer peer, std::string cause) {
    events_.push_back({.kind = LinkEvent::Kind::disconnected, .peer = peer, .cause = std::move(cause)});
  }

  void send(Members::value_type& to, Channel channel, ByteView message = {}) {
    socket_.send(*to.first, channel, to.second.cipher.seal(static_cast<std::uint8_t>(channel), message));
    to.second.spoke = now_;
  }

  Members::iterator forget(Members::iterator member) {
    enet_peer_reset(member->first);
    return members_.erase(member);
  }

  Members::iterator dismiss(Members::iterator member) {
    for (int i = 0; i < goodbyes; ++i) send(*member, Channel::goodbye);
    return forget(member);
  }

  void hear_member(Members::iterator from, Channel channel, ByteView message) {
    Remote& member = from->second;
    if (channel == Channel::handshake) {
      if (!member.welcome.empty()) socket_.send(*from->first, channel, member.welcome);
      return;
    }
    const std::optional<Bytes> opened = member.cipher.open(static_cast<std::uint8_t>(channel), message);
    if (!opened) return;
    member.heard = now_;
    member.welcome.clear();
    if (channel == Channel::packet) {
      const auto bytes = std::as_bytes(std::span{*opened});
      events_.push_back({.peer = member.peer, .bytes = {bytes.begin(), bytes.end()}});
    } else if (channel == Channel::goodbye) {
      report_gone(member.peer, "The other side closed the connection.");
      forget(from);
    }
  }

  void tend_members() {
    for (auto member = members_.begin(); member != members_.end();) {
      if (now_ - member->second.heard > timeout_ || member->first->state != ENET_PEER_STATE_CONNECTED) {
        report_gone(member->second.peer,
                    "Nothing has come from the other side for " + in_words(timeout_) + '.');
        member = dismiss(member);
        continue;
      }
      if (now_ - member->second.spoke > timeout_ / signs_of_life_per_timeout) send(*member, Channel::alive);
      ++member;
    }
  }

  Stranger& stranger_at(ENetPeer& connection) {
    const Stranger fresh{now_, connection.connectID};
    Stranger& stranger = strangers_.try_emplace(&connection, fresh).first->second;
    if (stranger.connect_id != connection.connectID) stranger = fresh;  // ENet has given the place to another
    return stranger;
  }

  void hear_stranger(ENetPeer& from, ByteView message) {
    std::optional<ListenerHandshake>& handshake = stranger_at(from).handshake;
    if (!handshake) handshake.emplace();
    Bytes answer = handshake->answer(message, *lock_);
    if (!answer.empty()) socket_.send(from, Channel::handshake, answer);
    if (!handshake->keys()) return;
    admit(from, *handshake->keys(), std::move(answer));
    strangers_.erase(&from);
  }

  // Strangers who stay cannot keep a joiner out: when the last place is taken, the oldest of them loses its
  // own.
  void tend_strangers() {
    for (ENetPeer& connection : socket_.connections()) {
      if (members_.contains(&connection)) continue;
      if (connection.state == ENET_PEER_STATE_DISCONNECTED) {
        strangers_.erase(&connection);
      } else if (now_ - stranger_at(connection).since > timeout_) {
        turn_away(connection);
      }
    }
    if (strangers_.size() > 1 && strangers_.size() + members_.size() == listener_connections)
      turn_away(
          *std::ranges::min_element(strangers_, {}, [](const auto& one) { return one.second.since; })->first);
  }

  void turn_away(ENetPeer& connection) {
    enet_peer_reset(&connection);
    strangers_.erase(&connection);
  }

  void hear_listener(ENetPeer& from, ByteView message) {
    if (!joining_) return;
    if (joining_->handshake.hear(message)) joining_->asked = {};
    if (!joining_->handshake.keys()) return;
    admit(from, *joining_->handshake.keys(), {});
    joining_.reset();
  }

  void keep_joining() {
    ENetPeer& connection = socket_.connections().front();
    if (const auto refusal = joining_->handshake.refusal()) {
      give_up(in_words(*refusal));
    } else if (now_ - joining_->since > timeout_) {
      give_up("No answer came from " + joining_->name + " in " + in_words(timeout_) +
              ". Check the address, that a game listens there, and that no firewall stops UDP.");
    } else if (connection.state == ENET_PEER_STATE_CONNECTED) {
      if (now_ - joining_->asked < question_interval) return;
      joining_->asked = now_;
      socket_.send(connection, Channel::handshake, joining_->handshake.question());
    } else if (now_ - joining_->dialled > dial_interval) {
      joining_->dialled = now_;
      enet_peer_reset(&connection);
      socket_.connect(joining_->address);
    }
  }

  void give_up(std::string cause) {
    report_gone(Peer{next_peer_++}, std::move(cause));
    joining_.reset();
  }

  Seconds timeout_;
  Socket socket_;
  LinkClock::time_point now_ = LinkClock::now();  // of the latest look
  Members members_;
  std::uint32_t next_peer_ = 0;
  std::deque<LinkEvent> events_;
  bool looked_ = false;

  std::optional<Lock> lock_;  // a listener has one
  std::map<ENetPeer*, Stranger> strangers_;

  std::optional<Joining> joining_;
  std::uint16_t joined_port_ = 0;
};

EnetLink EnetLink::listen(const EnetOptions& options) {
  const ENetAddress address = read_address(options.address);
  return EnetLink{std::make_unique<Endpoint>(options, address, Lock{Code{options.code}})};
}

EnetLink EnetLink::join(const EnetOptions& options) {
  const ENetAddress address = read_address(options.address);
  if (address.host == ENET_HOST_ANY || address.host == ENET_HOST_BROADCAST || address.port == ENET_PORT_ANY)
    detail::fail("Cannot join '" + options.address +
                 "'. Give the address of the listener's machine, and its port.");
  return EnetLink{std::make_unique<Endpoint>(options, address, JoinerHandshake{Code{options.code}})};
}

EnetLink::EnetLink(std::unique_ptr<Endpoint> endpoint) noexcept : endpoint_{std::move(endpoint)} {}
EnetLink::EnetLink(EnetLink&& other) noexcept = default;
EnetLink& EnetLink::operator=(EnetLink&& other) noexcept = default;
EnetLink::~EnetLink() = default;

std::uint16_t EnetLink::port() const noexcept { return endpoint_->port(); }

void EnetLink::send(Peer peer, std::span<const std::byte> packet) {
  if (packet.size() > max_packet_size)
    detail::fail("A packet has " + std::to_string(packet.size()) + " bytes, and a link carries at most " +
                 std::to_string(max_packet_size) + ". Split it.");
  endpoint_->send(peer, {reinterpret_cast<const unsigned char*>(packet.data()), packet.size()});
}

std::optional<LinkEvent> EnetLink::receive() { return endpoint_->receive(); }

void EnetLink::disconnect(Peer peer) { endpoint_->disconnect(peer); }

}  // namespace takt::net
