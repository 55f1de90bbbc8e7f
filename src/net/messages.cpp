#include "net/messages.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <limits>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "input/utf8.hpp"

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
auto fields_of(Is<Entry::Change> auto& m) { return std::tie(m.field, m.flipped); }
auto fields_of(Is<Hello> auto& m) { return std::tie(m.spectate, m.last_frame); }
auto fields_of(Is<Welcome> auto& m) { return std::tie(m.seat); }
auto fields_of(Is<Vacancies> auto& m) { return std::tie(m.seats); }
auto fields_of(Is<Ready> auto& /*m*/) { return std::tie(); }
auto fields_of(Is<Begin> auto& m) { return std::tie(m.first_turn, m.last_frame); }
auto fields_of(Is<Results> auto& m) { return std::tie(m.deliveries); }
auto fields_of(Is<Chains> auto& m) { return std::tie(m.first_frame, m.chains); }
auto fields_of(Is<Watches> auto& m) { return std::tie(m.frame, m.chain, m.known, m.readings, m.parts); }
auto fields_of(Is<Drawn> auto& m) { return std::tie(m.frame, m.digest, m.calls); }
auto fields_of(Is<Stop> auto& m) { return std::tie(m.kind, m.cause, m.frame); }
auto fields_of(Is<ConstantId> auto& m) { return std::tie(m.name, m.digest); }
auto fields_of(Is<Delivery> auto& m) { return std::tie(m.ticket, m.failed, m.bytes); }
auto fields_of(Is<Reading> auto& m) { return std::tie(m.name, m.value); }

class WireWriter {
 public:
  template <class T>
  void put(const T& value) {
    if constexpr (sizeof(T) == 1 && std::is_scalar_v<T>) {
      bytes.push_back(static_cast<std::byte>(value));
    } else if constexpr (std::unsigned_integral<T>) {
      std::uint64_t rest = value;
      for (; rest >= 0x80; rest >>= 7U) put(static_cast<std::uint8_t>(rest | 0x80U));
      put(static_cast<std::uint8_t>(rest));
    } else {
      std::apply([&](const auto&... fields) { (put(fields), ...); }, fields_of(value));
    }
  }
  void put(std::int64_t count) { put(static_cast<std::uint64_t>(count + 1)); }
  void put(std::uint16_t word) {
    put(static_cast<std::uint8_t>(word));
    put(static_cast<std::uint8_t>(word >> 8U));
  }
  void put(const std::string& text) {
    const std::string_view cut = std::string_view{text}.substr(0, text_limit);
    put(std::uint64_t{cut.size()});
    append(std::as_bytes(std::span{cut}));
  }
  template <class T>
  void put(const std::vector<T>& items) {
    put(std::uint64_t{items.size()});
    for (const T& item : items) put(item);
  }
  template <class T>
  void put(const std::optional<T>& maybe) {
    put(maybe.has_value());
    if (maybe) put(*maybe);
  }
  void put(const Reading::Value& value) {
    put(static_cast<std::uint8_t>(value.index()));
    if (const auto* real = std::get_if<double>(&value)) return put(std::bit_cast<std::uint64_t>(*real));
    put(std::visit([](auto whole) { return static_cast<std::uint64_t>(whole); }, value));
  }
  void put(const Entry& entry) {
    for (const Entry::Change& change : entry.changes) put(change);
  }

  void append(std::span<const std::byte> more) { bytes.insert(bytes.end(), more.begin(), more.end()); }

  Bytes bytes;
};

/// After a read that fails, `ok` stays false and all else reads as zero.
class WireReader {
 public:
  explicit WireReader(std::span<const std::byte> bytes) noexcept : rest(bytes) {}

  template <class T>
  void get(T& value) {
    if constexpr (sizeof(T) == 1 && std::is_scalar_v<T>) {
      value = static_cast<T>(byte());
    } else if constexpr (std::unsigned_integral<T>) {
      value = static_cast<T>(number(std::numeric_limits<T>::max()));
    } else {
      std::apply([&](auto&... fields) { (get(fields), ...); }, fields_of(value));
    }
  }
  void get(std::int64_t& count) { count = static_cast<std::int64_t>(number(no_last_frame + 1)) - 1; }
  void get(std::uint16_t& word) {
    const unsigned low = byte();
    word = static_cast<std::uint16_t>(low | (unsigned{byte()} << 8U));
  }
  void get(std::string& text) {
    const auto size = static_cast<std::size_t>(number(text_limit));
    if (!require(size <= rest.size())) return;
    for (std::string_view raw{reinterpret_cast<const char*>(rest.data()), size}; !raw.empty();) {
      const std::size_t printable = printable_size(raw);
      text += printable > 0 ? raw.substr(0, printable) : "?";
      raw.remove_prefix(std::max<std::size_t>(printable, 1));
    }
    rest = rest.subspan(size);
  }
  template <class T>
  void get(std::vector<T>& items) {
    for (std::uint64_t left = number(rest.size()); left > 0 && ok; --left) get(items.emplace_back());
  }
  template <class T>
  void get(std::optional<T>& maybe) {
    if (byte() != 0) get(maybe.emplace());
  }
  void get(Reading::Value& value) {
    const std::uint8_t kind = byte();
    const std::uint64_t bits = number(std::numeric_limits<std::uint64_t>::max());
    const std::array<Reading::Value, 4> values{bits != 0, static_cast<std::int64_t>(bits), bits,
                                               std::bit_cast<double>(bits)};
    if (require(kind < values.size())) value = values[kind];
  }
  void get(Entry& entry) {
    while (!rest.empty() && require(entry.changes.size() < 256)) get(entry.changes.emplace_back());
  }

  std::uint64_t number(std::uint64_t most) noexcept {
    std::uint64_t value = 0;
    for (unsigned shift = 0; require(shift < 64); shift += 7) {
      const std::uint8_t part = byte();
      value |= std::uint64_t{part & 0x7fU} << shift;
      if (part < 0x80) break;
    }
    return require(value <= most) ? value : 0;
  }

  std::span<const std::byte> rest;
  bool ok = true;

 private:
  bool require(bool condition) noexcept {
    ok = ok && condition;
    if (!ok) rest = {};
    return ok;
  }

  std::uint8_t byte() noexcept {
    if (!require(!rest.empty())) return 0;
    return static_cast<std::uint8_t>(std::exchange(rest, rest.subspan(1)).front());
  }
};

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
  WireWriter writer;
  writer.put(packet.header);
  writer.append(packet.bytes);
  return std::move(writer.bytes);
}

std::optional<Packet> read_packet(std::span<const std::byte> bytes) {
  if (bytes.size() > net::max_packet_size) return std::nullopt;
  WireReader reader{bytes};
  Header header;
  reader.get(header);
  if (!reader.ok) return std::nullopt;
  return Packet{header, reader.rest};
}

Bytes message_bytes(const Message& message) {
  WireWriter body;
  std::visit([&](const auto& each) { body.put(each); }, message);
  const auto* entry = std::get_if<Entry>(&message);
  WireWriter whole;
  whole.put((std::uint64_t{body.bytes.size()} << kind_bits) |
            (entry ? entry->seat : message.index() + kind_after_seats));
  whole.append(body.bytes);
  return std::move(whole.bytes);
}

ReadMessage read_message(std::span<const std::byte> bytes) {
  constexpr std::size_t longest_start = 4;
  WireReader whole{bytes};
  const auto start = static_cast<std::size_t>(whole.number(message_limit << kind_bits));
  if (!whole.ok) return {.corrupt = bytes.size() >= longest_start};
  const std::size_t size = start >> kind_bits;
  if (whole.rest.size() < size) return {};

  std::optional<Message> message = blank_message(start & ((1U << kind_bits) - 1));
  if (!message) return {.corrupt = true};
  WireReader body{whole.rest.first(size)};
  std::visit([&](auto& each) { body.get(each); }, *message);
  const auto* offer = std::get_if<Offer>(&*message);
  const bool foreign = offer && offer->protocol != protocol_version;  // then only that number counts
  if (!foreign && !(body.ok && body.rest.empty())) return {.corrupt = true};
  return {std::move(message), bytes.size() - whole.rest.size() + size};
}

}  // namespace takt::detail::netplay
