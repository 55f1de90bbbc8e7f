#include "socket.hpp"

#include <charconv>
#include <memory>

#include "cipher.hpp"
#include "takt/error.hpp"
#include "takt/net/link.hpp"

namespace takt::detail::enet {
namespace {

constexpr std::size_t channel_count = static_cast<std::size_t>(Channel::goodbye) + 1;
constexpr std::size_t largest_message = net::max_packet_size + Cipher::overhead;
constexpr std::size_t most_waiting_bytes = std::size_t{256} << 10;
constexpr enet_uint32 datagrams_per_poll = 1024;

using OwnedPacket = std::unique_ptr<ENetPacket, decltype(&enet_packet_destroy)>;

void start_enet() {
  static const bool started = enet_initialize() == 0;
  if (!started) fail("ENet cannot start, so there is no network play on this machine.");
}

std::size_t big_endian_16(ByteView bytes) { return std::size_t{bytes[0]} << 8 | bytes[1]; }

// Zero for one that is not expected. For reliable and fragmented messages ENet would hold memory at a
// stranger's word, and its own way to disconnect can be forged.
std::size_t size_of_command(ByteView bytes) {
  switch (bytes[0] & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE: return sizeof(ENetProtocolAcknowledge);
    case ENET_PROTOCOL_COMMAND_CONNECT: return sizeof(ENetProtocolConnect);
    case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT: return sizeof(ENetProtocolVerifyConnect);
    case ENET_PROTOCOL_COMMAND_PING: return sizeof(ENetProtocolPing);
    case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT: return sizeof(ENetProtocolBandwidthLimit);
    case ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE: return sizeof(ENetProtocolThrottleConfigure);
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
      if (bytes.size() < sizeof(ENetProtocolSendUnsequenced)) return 0;
      return sizeof(ENetProtocolSendUnsequenced) +
             big_endian_16(bytes.subspan(offsetof(ENetProtocolSendUnsequenced, dataLength)));
    default: return 0;
  }
}

int ENET_CALLBACK drop_unexpected(ENetHost* host, ENetEvent* /*event*/) {
  return is_expected({host->receivedData, host->receivedDataLength}) ? 0 : 1;
}

// ENet drops packets on purpose when the round trip varies, which a game cannot afford. And only messages
// that were sealed can show that a peer is still there, so ENet need not ask.
void leave_alone(ENetPeer& peer) {
  constexpr enet_uint32 an_hour = 3'600'000;
  enet_peer_throttle_configure(&peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE, 0);
  enet_peer_ping_interval(&peer, an_hour);
  enet_peer_timeout(&peer, 0, an_hour, an_hour);
}

}  // namespace

ENetAddress read_address(const std::string& text) {
  const auto refuse = [&](const std::string& cause) { fail("The address '" + text + "' " + cause); };
  const std::size_t colon = text.find(':');
  if (colon != text.rfind(':'))
    refuse("has more than one colon. IPv6 does not work: write it like 127.0.0.1:7777.");
  if (colon == 0 || colon == std::string::npos) refuse("needs a machine and a port, like 127.0.0.1:7777.");

  ENetAddress address{};
  const char* const end = text.data() + text.size();
  const auto [rest, error] = std::from_chars(text.data() + colon + 1, end, address.port);
  if (error != std::errc{} || rest != end)
    refuse("needs a port up to 65535 after its colon, like 127.0.0.1:7777.");

  start_enet();
  if (enet_address_set_host(&address, text.substr(0, colon).c_str()) != 0)
    refuse("names no machine that has an IPv4 address. Check its spelling.");
  return address;
}

bool is_expected(ByteView datagram) noexcept {
  if (datagram.size() < sizeof(ENetProtocolHeader) || datagram.size() > ENET_HOST_DEFAULT_MTU) return false;
  const std::size_t flags = big_endian_16(datagram);
  if ((flags & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) != 0) return false;
  const bool timed = (flags & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
  ByteView rest =
      datagram.subspan(timed ? sizeof(ENetProtocolHeader) : offsetof(ENetProtocolHeader, sentTime));
  for (int commands = 0; commands < ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS && !rest.empty(); ++commands) {
    const std::size_t size = size_of_command(rest);
    if (size == 0 || size > rest.size()) return false;
    rest = rest.subspan(size);
  }
  return rest.empty();
}

Socket::Socket(const ENetAddress* address, std::size_t connections) {
  start_enet();
  host_ = enet_host_create(address, connections, channel_count, 0, 0);
  if (host_ == nullptr && address == nullptr) fail("The system gives this program no socket to play over.");
  if (host_ == nullptr) {
    std::array<char, sizeof "255.255.255.255"> name{};
    enet_address_get_host_ip(address, name.data(), name.size());
    fail("Cannot listen on " + std::string{name.data()} + ':' + std::to_string(address->port) +
         ". Give an address of this machine, and a port above 1023 that no other program has.");
  }
  host_->maximumPacketSize = largest_message;
  host_->maximumWaitingData = most_waiting_bytes;
  host_->intercept = drop_unexpected;
}

Socket::~Socket() { enet_host_destroy(host_); }

void Socket::connect(const ENetAddress& address) {
  if (enet_host_connect(host_, &address, channel_count, 0) == nullptr)
    fail("There is no memory for a connection.");
  enet_host_flush(host_);
}

void Socket::send(ENetPeer& to, Channel channel, ByteView message) {
  ENetPacket* const packet = enet_packet_create(message.data(), message.size(), ENET_PACKET_FLAG_UNSEQUENCED);
  if (packet == nullptr) return;  // lost, as any may be
  if (enet_peer_send(&to, static_cast<enet_uint8>(channel), packet) != 0) enet_packet_destroy(packet);
  enet_host_flush(host_);
}

void Socket::poll(const std::function<void(ENetPeer&, Channel, ByteView)>& take) {
  for (enet_uint32 spent = 0; spent < datagrams_per_poll;) {
    host_->totalReceivedPackets = 0;
    ENetEvent event{};
    // ENet reports an error for a datagram that is too large to read. Good ones may wait behind it.
    const int result = enet_host_service(host_, &event, 0);
    if (result == 0 && host_->totalReceivedPackets == 0) return;
    spent += 1 + host_->totalReceivedPackets;
    for (bool more = result > 0; more; more = enet_host_check_events(host_, &event) > 0) {
      if (event.type == ENET_EVENT_TYPE_CONNECT) leave_alone(*event.peer);
      if (event.type != ENET_EVENT_TYPE_RECEIVE) continue;
      const OwnedPacket packet{event.packet, enet_packet_destroy};
      take(*event.peer, Channel{event.channelID}, {packet->data, packet->dataLength});
    }
  }
}

}  // namespace takt::detail::enet
