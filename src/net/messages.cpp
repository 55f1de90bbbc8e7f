#include "net/messages.hpp"

#include <array>
#include <concepts>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "base/packing.hpp"
#include "base/utf8.hpp"

namespace takt::detail::netplay {
namespace {

constexpr std::size_t text_limit = 1024;

// A message starts with one number: its size, and below that its kind. An entry's kind is its seat, so a turn
// that changes nothing takes one byte.
constexpr unsigned kind_bits = 4;
constexpr std::size_t kind_after_seats = Input::seat_count - 1;
static_assert(std::variant_size_v<Message> + kind_after_seats <= 1U << kind_bits);

template <class T, class Of>
concept Is = std::same_as<std::remove_const_t<T>, Of>;

auto fields_of(Is<Timing> auto& m) { return std::tie(m.time, m.echo, m.held, m.lead); }
auto fields_of(Is<Header> auto& m) {
  return std::tie(m.received, m.offset, m.complete, m.confirmed, m.chain, m.timing);
}
auto fields_of(Is<Offer> auto& m) {
  return std::tie(m.protocol, m.game, m.version, m.frames_per_second, m.rules, m.constants, m.seed,
                  m.players);
}
auto fields_of(Is<Hello> auto& m) { return std::tie(m.spectate, m.last_frame, m.identity, m.name); }
auto fields_of(Is<Checkpoint> auto& m) { return std::tie(m.frame, m.game_version, m.value, m.carried); }
auto fields_of(Is<Entrance> auto& m) { return std::tie(m.checkpoint, m.turn, m.sum, m.muted); }
auto fields_of(Is<Welcome> auto& m) { return std::tie(m.seat, m.entrance); }
auto fields_of(Is<Roster> auto& m) { return std::tie(m.names, m.farthest); }
auto fields_of(Is<Unseat> auto& m) { return std::tie(m.turn); }
auto fields_of(Is<Ready> auto& /*m*/) { return std::tie(); }
auto fields_of(Is<Begin> auto& m) { return std::tie(m.first_turn, m.last_frame); }
auto fields_of(Is<Results> auto& m) { return std::tie(m.deliveries); }
auto fields_of(Is<Chains> auto& m) { return std::tie(m.first_frame, m.chains); }
auto fields_of(Is<Watches> auto& m) { return std::tie(m.frame, m.chain, m.known, m.readings, m.parts); }
auto fields_of(Is<Drawn> auto& m) { return std::tie(m.frame, m.digest, m.calls); }
auto fields_of(Is<Stop> auto& m) { return std::tie(m.code, m.cause, m.frame); }
auto fields_of(Is<ConstantId> auto& m) { return std::tie(m.name, m.digest); }
auto fields_of(Is<Delivery> auto& m) { return std::tie(m.ticket, m.failed, m.bytes); }
auto fields_of(Is<Reading> auto& m) { return std::tie(m.name, m.value); }

// The types that `Packer` lacks, or that packets hold otherwise.
template <class T>
void put_field(Packer& pack, const T& value) {
  if constexpr (std::is_scalar_v<T> && sizeof(T) <= 2) {
    pack.fixed(static_cast<std::uint64_t>(value), sizeof(T));
  } else if constexpr (std::same_as<T, std::int64_t>) {
    pack(static_cast<std::uint64_t>(value + 1));
  } else if constexpr (std::unsigned_integral<T>) {
    pack(value);
  } else if constexpr (std::same_as<T, std::string>) {
    pack(std::string_view{value}.substr(0, text_limit));
  } else if constexpr (std::same_as<T, Entry>) {
    pack.raw(value.changes);
  } else if constexpr (std::same_as<T, Reading::Value>) {
    pack(value.index());
    std::visit([&](auto number) { pack(number); }, value);
  } else if constexpr (requires { value.has_value(); }) {
    pack(value.has_value());
    if (value) put_field(pack, *value);
  } else if constexpr (requires { value.size(); }) {
    pack(value.size());
    for (const auto& item : value) put_field(pack, item);
  } else {
    std::apply([&](const auto&... fields) { (put_field(pack, fields), ...); }, fields_of(value));
  }
}

template <class T>
void get_field(Unpacker& unpack, T& value) {
  if constexpr (std::is_scalar_v<T> && sizeof(T) <= 2) {
    value = static_cast<T>(unpack.fixed(sizeof(T)));
  } else if constexpr (std::same_as<T, std::int64_t>) {
    const auto count = unpack.next<std::uint64_t>();
    value = unpack.require(count <= no_last_frame + 1) ? static_cast<std::int64_t>(count) - 1 : 0;
  } else if constexpr (std::unsigned_integral<T>) {
    unpack(value);
  } else if constexpr (std::same_as<T, std::string>) {
    unpack(value);
    if (unpack.require(value.size() <= text_limit)) value = printable(value);
  } else if constexpr (std::same_as<T, Entry>) {
    const std::span<const std::byte> changes = unpack.raw(unpack.rest().size());
    value.changes.assign(changes.begin(), changes.end());
  } else if constexpr (std::same_as<T, Reading::Value>) {
    const std::array<Reading::Value, 4> zeros{false, std::int64_t{}, std::uint64_t{}, 0.0};
    if (const auto kind = unpack.next<std::size_t>(); unpack.require(kind < zeros.size()))
      value = zeros[kind];
    std::visit([&](auto& number) { unpack(number); }, value);
  } else if constexpr (requires { value.has_value(); }) {
    if (unpack.next<bool>()) get_field(unpack, value.emplace());
  } else if constexpr (requires { value.fill({}); }) {
    unpack.require(unpack.next<std::size_t>() == value.size());
    for (auto& item : value) get_field(unpack, item);
  } else if constexpr (requires { value.size(); }) {
    for (auto left = unpack.next<std::size_t>(); left > 0 && unpack.require(left <= unpack.rest().size());
         --left)
      get_field(unpack, value.emplace_back());
  } else {
    std::apply([&](auto&... fields) { (get_field(unpack, fields), ...); }, fields_of(value));
  }
}

template <std::size_t index = 1>
std::optional<Message> blank_message(std::size_t kind) {
  if constexpr (index == std::variant_size_v<Message>) {
    return kind < Input::seat_count ? std::optional<Message>{Entry{kind}} : std::nullopt;
  } else {
    return kind == index + kind_after_seats ? Message{std::in_place_index<index>}
                                            : blank_message<index + 1>(kind);
  }
}

}  // namespace

Bytes packet_bytes(const Packet& packet) {
  Packer pack;
  put_field(pack, packet.header);
  return std::move(pack.raw(packet.bytes).bytes);
}

std::optional<Packet> read_packet(std::span<const std::byte> bytes) {
  if (bytes.size() > net::max_packet_size) return std::nullopt;
  Unpacker unpack{bytes};
  Header header;
  get_field(unpack, header);
  if (!unpack.ok()) return std::nullopt;
  return Packet{header, unpack.rest()};
}

Bytes message_bytes(const Message& message) {
  Packer body;
  std::visit([&](const auto& each) { put_field(body, each); }, message);
  const auto* entry = std::get_if<Entry>(&message);
  const std::size_t kind = entry ? entry->seat : message.index() + kind_after_seats;
  return std::move(Packer{}((body.bytes.size() << kind_bits) | kind).raw(body.bytes).bytes);
}

ReadMessage read_message(std::span<const std::byte> bytes) {
  constexpr std::size_t longest_start = 4;
  Unpacker whole{bytes};
  const auto start = whole.next<std::size_t>();
  if (!whole.require(start <= message_limit << kind_bits)) return {.corrupt = bytes.size() >= longest_start};
  Unpacker body{whole.raw(start >> kind_bits)};
  if (!whole.ok()) return {};

  std::optional<Message> message = blank_message(start & ((1U << kind_bits) - 1));
  if (!message) return {.corrupt = true};
  std::visit([&](auto& each) { get_field(body, each); }, *message);
  const auto* offer = std::get_if<Offer>(&*message);
  const bool foreign = offer && offer->protocol != protocol_version;  // then only that number counts
  if (!foreign && !(body.ok() && body.rest().empty())) return {.corrupt = true};
  return {std::move(message), bytes.size() - whole.rest().size()};
}

}  // namespace takt::detail::netplay
