#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "takt/checkpoint.hpp"
#include "takt/constant.hpp"
#include "takt/delivery.hpp"
#include "takt/net/session.hpp"
#include "takt/watch.hpp"

// All that peers say to one another. A packet is a `Header` and a piece of a `Stream`, and a stream is a run
// of messages. Each `std::int64_t` here counts frames or turns, and the reader refuses one that no game
// reaches.

namespace takt::detail::netplay {

using Bytes = std::vector<std::byte>;

/// Raise it with any change but to `Header` and the start of `Offer`, which must stay as they are.
inline constexpr std::uint32_t protocol_version = 4;

inline constexpr std::size_t message_limit = std::size_t{2} << 20U;
inline constexpr std::size_t header_limit = 60;
inline constexpr std::size_t name_limit = 64;
inline constexpr std::int64_t no_last_frame = std::int64_t{1} << 40U;

/// The part of a header that is wanted only a few times a second.
struct Timing {
  static constexpr std::uint8_t stale = 255;

  std::uint16_t time = 0;     ///< the sender's clock, in milliseconds
  std::uint16_t echo = 0;     ///< the newest `time` that it has heard
  std::uint8_t held = stale;  ///< how many milliseconds ago that was
  std::int8_t lead = 0;       ///< how far it runs ahead of the receiver's input, in quarter frames
};

/// What is true of the sender now. A lost header is not sent again, as the next says more.
struct Header {
  std::uint64_t received = 0;  ///< bytes of the other side's stream
  std::uint64_t offset = 0;    ///< of the bytes that follow, in the sender's stream
  std::int64_t complete = 0;   ///< from the listener: the last turn for which it has all input
  std::int64_t confirmed = -1;
  std::uint16_t chain = 0;  ///< see `Ledger`: of the frame `confirmed`
  std::optional<Timing> timing{};
};

struct Packet {
  Header header;
  std::span<const std::byte> bytes;
};

/// One seat's next turn, as its difference from what the turn before would repeat.
struct Entry {
  std::size_t seat = 0;
  Bytes changes{};  ///< none, or their mask and what `pack_changes` gives
};

/// The listener's first word. The joiner compares it with its own game.
struct Offer {
  std::uint32_t protocol = protocol_version;
  std::string game{};
  std::uint32_t version = 0;
  std::uint32_t frames_per_second = 0;
  std::uint8_t rules = 0;
  std::vector<ConstantId> constants{};
  std::uint64_t seed = 0;
  std::uint8_t players = 0;
};

struct Hello {
  bool spectate = false;
  std::int64_t last_frame = no_last_frame;
  std::uint64_t identity = 0;
  std::string name{};
};

/// Where a machine enters the game: at its start, or at a checkpoint that it has passed.
struct Entrance {
  std::optional<Checkpoint> checkpoint{};
  std::int64_t turn = 0;
  std::uint64_t sum = 0;                                 ///< of the `Ledger`, before that frame
  std::array<std::uint32_t, Input::seat_count> muted{};  ///< see `Predictor`
};

/// The joiner is in, and a seat is kept for it if it wants one. All input since the entrance follows.
struct Welcome {
  std::uint8_t seat = 0;  ///< 0 for a spectator
  Entrance entrance{};
};

/// Who is there. The listener sends it again whenever it changes.
struct Roster {
  std::vector<std::optional<std::string>> names{};  ///< by seat
  std::uint16_t farthest = 0;  ///< milliseconds from the listener to the farthest other player and back

  bool operator==(const Roster&) const = default;
};

/// The listener has stopped waiting for this player, whose input counts only up to `turn`. The joiner says it
/// back, and then takes its seat again as one who comes late.
struct Unseat {
  std::int64_t turn = 0;
};

/// The joiner has caught up.
struct Ready {};

/// The game is on. A player gives its input from `first_turn`. One who comes late is told again when it is
/// ready.
struct Begin {
  std::int64_t first_turn = 1;
  std::int64_t last_frame = no_last_frame;
};

/// What the inbox delivers with the listener's next entry.
struct Results {
  std::vector<Delivery> deliveries{};
};

/// The last of these differs from the receiver's. Which is the first?
struct Chains {
  std::int64_t first_frame = 0;
  std::vector<std::uint16_t> chains{};
};

/// The watches of a frame that may be the first to differ. They come in the order of their frames.
struct Watches {
  std::int64_t frame = 0;
  std::uint16_t chain = 0;
  bool known = false;
  std::vector<Reading> readings{};
  std::vector<Reading> parts{};  ///< of its fingerprint
};

/// What a confirmed frame would draw. One who finds that it differs sends its own again, with the calls.
struct Drawn {
  std::int64_t frame = 0;
  std::uint64_t digest = 0;
  std::optional<std::vector<Reading>> calls{};
};

/// The sender's last word.
struct Stop {
  NetCode code = NetCode::left;
  std::string cause{};
  std::int64_t frame = 0;  ///< of a desync
};

using Message = std::variant<Entry, Offer, Hello, Welcome, Roster, Ready, Begin, Results, Chains, Watches,
                             Stop, Drawn, Unseat>;

[[nodiscard]] Bytes packet_bytes(const Packet& packet);
[[nodiscard]] std::optional<Packet> read_packet(std::span<const std::byte> bytes);

[[nodiscard]] Bytes message_bytes(const Message& message);

struct ReadMessage {
  std::optional<Message> message{};  ///< empty if it has not all come, or is corrupt
  std::size_t size = 0;
  bool corrupt = false;
};

/// Reads the first message. Its text is cut to a sane length, and made safe to print.
[[nodiscard]] ReadMessage read_message(std::span<const std::byte> bytes);

}  // namespace takt::detail::netplay
