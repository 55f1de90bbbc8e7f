#include "enet/relay_route.hpp"

#include <utility>

namespace takt::detail::enet {
namespace {

enum class ToRelay : unsigned char { enter = 1, send, leave };
enum class FromRelay : unsigned char { challenge = 4, entered, deliver, gone, refused };

constexpr unsigned char relay_version = 1;
constexpr std::size_t tag_size = 8;
using MemberNumber = std::array<unsigned char, 4>;
constexpr std::array refusals{NetCode::other_version, NetCode::relay_full, NetCode::no_such_game,
                              NetCode::full};

constexpr Seconds asking_period{0.1};
constexpr Seconds longest_quiet_of_relay{0.5};
constexpr Seconds way_is_dead{2};

}  // namespace

// A room is named for its owner's token, so a guest who knows the name cannot take it.
RelayRoute::RelayRoute(std::unique_ptr<Route> line, const std::optional<Room>& room)
    : line_(std::move(line)) {
  std::array<unsigned char, crypto_hash_sha256_BYTES> hash{};
  crypto_hash_sha256(hash.data(), token_.data(), token_.size());
  room_ = room.value_or(read_at<Room>(hash, 0));
}

RelayRoute::~RelayRoute() {
  for (int copies = 3; way_ && copies > 0; --copies) line_->send(*way_, compose(ToRelay::leave, {tag()}));
}

ByteView RelayRoute::tag() const noexcept { return ByteView{token_}.first(tag_size); }

void RelayRoute::enter() {
  line_->send(way_.value_or(Address{}),
              compose(ToRelay::enter, {token_, std::array{relay_version}, room_, cookie_}));
  asked_ = now_;
}

void RelayRoute::send(const Address& to, ByteView datagram) {
  const MemberNumber number = to.empty() ? MemberNumber{} : read_at<MemberNumber>(to, 0);
  if (way_) line_->send(*way_, compose(ToRelay::send, {tag(), number, datagram}));
}

void RelayRoute::poll(Seconds now, const Receiver& receiver) {
  now_ = now;
  line_->poll(now, {[&](const Address& way, ByteView message) { hear(way, message, receiver); }});
  if (now - heard_ > way_is_dead) way_.reset();
  const bool unsure = obstacle_ != NetCode::none || now - heard_ > longest_quiet_of_relay;
  if (unsure && now - asked_ >= asking_period) enter();
}

void RelayRoute::hear(const Address& way, ByteView message, const Receiver& receiver) {
  if (message.size() <= tag_size || sodium_memcmp(&message[1], token_.data(), tag_size) != 0) return;
  if (!way_) way_ = way;
  if (way != way_) return;
  const ByteView rest = message.subspan(1 + tag_size);
  const auto kind = FromRelay{message[0]};
  if (kind == FromRelay::challenge && rest.size() == cookie_.size()) {
    if (std::ranges::equal(rest, cookie_)) return;
    cookie_ = read_at<decltype(cookie_)>(rest, 0);
    enter();
  } else if (kind == FromRelay::refused && rest.size() == 1 && rest[0] < refusals.size()) {
    obstacle_ = refusals[rest[0]];
  } else if (kind == FromRelay::entered) {
    obstacle_ = NetCode::none;
  } else if (rest.size() >= sizeof(MemberNumber)) {
    const Address from{rest.begin(), rest.begin() + sizeof(MemberNumber)};
    if (kind == FromRelay::deliver) receiver.datagram(from, rest.subspan(from.size()));
    if (kind == FromRelay::gone) receiver.gone(from);
  }
  heard_ = now_;
}

}  // namespace takt::detail::enet
