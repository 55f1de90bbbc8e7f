#include <algorithm>
#include <cerrno>
#include <istream>
#include <limits>
#include <span>
#include <system_error>
#include <utility>
#include <vector>

#include "replay/format.hpp"
#include "replay/input_codec.hpp"
#include "takt/detail/base/text.hpp"
#include "takt/game.hpp"
#include "takt/replay.hpp"

namespace takt {
namespace format = detail::format;
namespace {

std::string too_large() {
  return "the replay is larger than the limit of " + std::to_string(Replay::size_limit) + " bytes.";
}

/// Reads chunk by chunk, so that it refuses at the first thing that is wrong, and takes memory only for bytes
/// that are really there.
class ReplayReader {
 public:
  ReplayReader(std::istream& stream, std::string_view source) : stream_(stream), source_(source) {}

  Replay read(bool only_header) {
    read_start();
    while (next_chunk(only_header)) {
      if (kind_ != format::kind::delivery && kind_ != format::kind::frames && !arrived_.empty())
        corrupt("a delivery has no frame");
      if (version_ == 1 && (kind_ == format::kind::game_version || kind_ == format::kind::start))
        skip_unknown_chunk();
      switch (kind_) {
        case format::kind::frames: read_frames(); break;
        case format::kind::delivery: read_delivery(); break;
        case format::kind::checksum: read_checksum(); break;
        case format::kind::rewind: read_rewind(); break;
        case format::kind::game_version: in_(replay_.header.game_version); break;
        case format::kind::start: read_checkpoint(); break;
        case format::kind::end: break;
        default: skip_unknown_chunk();
      }
      if (!in_.rest().empty()) corrupt("a chunk is longer than its contents");
      if (kind_ == format::kind::end) {
        if (!only_zeros_follow()) corrupt("more follows the end");
        return std::move(replay_);
      }
    }
    replay_.cut_off = true;
    return std::move(replay_);
  }

 private:
  [[noreturn]] void refuse(const std::string& cause) const {
    detail::fail(std::string{source_} + ": " + cause);
  }
  [[noreturn]] void corrupt(const std::string& cause) const {
    refuse("the replay is corrupt at byte " + std::to_string(chunk_offset_) + ": " + cause + ".");
  }

  [[noreturn]] void too_new(const std::string& what) const {
    refuse("the replay has " + what + ", which this program does not know. Play it with a newer build.");
  }

  // Puts the stream's next bytes in `in_`. False if it has fewer.
  bool fetch(std::size_t size) {
    buffer_.clear();
    while (buffer_.size() < size && stream_) {
      const std::size_t have = buffer_.size();
      const std::size_t piece = std::min<std::size_t>(size - have, 1U << 16U);
      buffer_.resize(have + piece);
      errno = 0;
      stream_.read(buffer_.data() + have, static_cast<std::streamsize>(piece));
      if (stream_.bad()) refuse("cannot read the replay: " + detail::system_cause() + ".");
      buffer_.resize(have + static_cast<std::size_t>(stream_.gcount()));
    }
    offset_ += buffer_.size();
    if (offset_ > Replay::size_limit) refuse(too_large());
    take_from(buffer_);
    return buffer_.size() == size;
  }

  void take_from(std::string_view bytes) {
    in_ = detail::Unpacker{std::as_bytes(std::span{bytes}),
                           [this](std::string_view cause) { corrupt(std::string{cause}); }};
  }
  std::uint64_t fixed(unsigned size) { return in_.fixed(size); }
  std::uint64_t varint() { return in_.next<std::uint64_t>(); }

  bool only_zeros_follow() {
    for (bool more = true; more;) {
      more = fetch(1U << 16U);
      if (buffer_.find_first_not_of('\0') != std::string_view::npos) return false;
    }
    return true;
  }

  // Takes a CRC. False if the file turns to zeros before its end, as when the power fails before the system
  // has written the last blocks. What there is of the CRC must be right, or that is damage of another kind.
  bool take_crc(std::uint32_t expected, const char* failure) {
    const std::uint64_t stored = fixed(4);
    if (stored == expected) return true;
    const auto cut_to = [&](std::uint32_t kept) { return stored == (expected & kept); };
    if (!(cut_to(0) || cut_to(0xff) || cut_to(0xffff) || cut_to(0xffffff)) || !only_zeros_follow())
      corrupt(failure);
    return false;
  }

  // False if the stream ends before the chunk does or, for `only_header`, the chunk is no part of that.
  bool next_chunk(bool only_header = false) {
    chunk_offset_ = offset_;
    if (!fetch(format::chunk_head_size)) return false;
    const std::uint32_t head_crc = format::crc32(std::string_view{buffer_}.substr(0, 5));
    kind_ = static_cast<char>(fixed(1));
    const auto size = static_cast<std::size_t>(fixed(4));
    if (!take_crc(head_crc, "a chunk's head fails its CRC")) return false;
    if (only_header && kind_ != format::kind::start && kind_ < 'a') return false;
    if (size > format::payload_limit)
      refuse("the replay claims a chunk of " + std::to_string(size) + " bytes, and the limit is " +
             std::to_string(format::payload_limit) + ".");

    if (!fetch(size + 4)) return false;
    const std::string_view payload = detail::as_text(in_.raw(size));
    if (!take_crc(format::crc32(payload), "a chunk fails its CRC")) return false;
    take_from(payload);
    return true;
  }

  void read_start() {
    const char* const too_short = "the replay is cut off within its header, so there is nothing to play.";
    fetch(format::magic.size());
    if (buffer_.empty()) refuse("the file is empty, so it is no Takt replay.");
    if (buffer_ == format::magic_of_save) refuse("this is a save, not a replay. Load it, as with --load.");
    if (!format::magic.starts_with(buffer_)) refuse("this is not a Takt replay.");
    chunk_offset_ = offset_;
    if (!fetch(4)) refuse(too_short);
    version_ = fixed(4);
    if (version_ == 0) corrupt("there is no version 0");
    if (version_ > format::version) {
      refuse("the replay is of format version " + std::to_string(version_) +
             ", and this program reads up to " + std::to_string(format::version) +
             ". Play it with a newer build.");
    }

    if (!next_chunk()) refuse(too_short);
    if (kind_ != format::kind::header) corrupt("the header is missing");
    replay_.header.seed = version_ == 1 ? fixed(8) : varint();
    const std::uint64_t rate = varint();
    if (rate < 1 || std::cmp_greater(rate, std::numeric_limits<int>::max()))
      corrupt("the rate is out of range");
    const std::uint64_t rules = version_ == 1 ? 1 : varint();
    if (rules == 0) corrupt("there are no rules 0");
    if (rules > static_cast<std::uint64_t>(ReplayHeader{}.rules))
      too_new("the rules " + std::to_string(rules));
    replay_.header.rules = static_cast<Rules>(rules);
    if (in_.rest().size() > format::name_limit) corrupt("the game's name is too long");
    replay_.header.frames_per_second = static_cast<int>(rate);
    replay_.header.game = detail::as_text(in_.rest());
  }

  std::vector<std::byte> take_bytes(std::size_t size) {
    const std::span<const std::byte> bytes = in_.raw(size);
    return {bytes.begin(), bytes.end()};
  }

  void read_checkpoint() {
    if (replay_.inputs.last_frame() > 0 || !replay_.checksums.empty()) corrupt("a checkpoint comes late");
    const std::uint64_t frame = varint();
    if (frame < 1 || std::cmp_greater(frame, format::start_limit))
      corrupt("the checkpoint's frame is out of range");
    Checkpoint& start = replay_.header.start.emplace(Checkpoint{static_cast<std::int64_t>(frame)});
    in_(start.game_version);
    const std::uint64_t size = varint();
    if (size > std::min(in_.rest().size(), Checkpoint::size_limit))
      corrupt("the checkpoint's size is out of range");
    start.value = take_bytes(static_cast<std::size_t>(size));
    start.carried = take_bytes(in_.rest().size());
    replay_.inputs = InputLog<Input>{start.frame};
  }

  void skip_unknown_chunk() {
    const bool known = kind_ == format::kind::header;
    const bool optional = kind_ >= 'a' && kind_ <= 'z';
    const bool needed = kind_ >= 'A' && kind_ <= 'Z';
    if (version_ == 1 || known || !(optional || needed)) corrupt("a chunk is of no kind that may come here");
    if (needed) too_new(std::string{"a chunk of the kind "} + kind_);
    take_from({});
  }

  void read_frames() {
    detail::LastRun last;
    do {
      const auto [length, newer_field] = unpack_run(in_, last, version_ == 1);
      if (newer_field != 0) too_new("the input field " + std::to_string(newer_field));
      const std::int64_t held = replay_.inputs.last_frame() - replay_.inputs.first_frame();
      if (std::cmp_greater(length, format::frame_limit - held))
        refuse("the replay claims more than the limit of " + std::to_string(format::frame_limit) +
               " frames.");
      replay_.inputs.push(last.input, std::exchange(arrived_, {}));
      replay_.inputs.repeat(static_cast<std::uint32_t>(length - 1));
    } while (!in_.rest().empty());
  }

  void read_delivery() {
    const std::uint64_t ticket = varint();
    const std::uint64_t failed = fixed(1);
    if (failed > 1 || in_.rest().size() > Delivery::size_limit) corrupt("a delivery is malformed");
    arrived_.push_back({ticket, failed == 1, take_bytes(in_.rest().size())});
  }

  void read_checksum() {
    const std::int64_t frame = replay_.inputs.last_frame();
    if (std::cmp_not_equal(varint(), frame)) corrupt("frames are missing or repeated");
    replay_.checksums[frame] = fixed(8);
  }

  void read_rewind() {
    const std::uint64_t target = varint();
    if (std::cmp_greater(target, replay_.inputs.last_frame())) corrupt("a rewind goes forward");
    if (std::cmp_less(target, replay_.inputs.first_frame())) corrupt("a rewind passes the start");
    const auto frame = static_cast<std::int64_t>(target);
    replay_.inputs.truncate(frame);
    replay_.checksums.erase(replay_.checksums.upper_bound(frame), replay_.checksums.end());
  }

  std::istream& stream_;
  std::string_view source_;
  std::uint64_t version_ = 0;
  std::uint64_t offset_ = 0;
  std::uint64_t chunk_offset_ = 0;
  std::string buffer_;
  detail::Unpacker in_{{}};  // what is left to parse of the buffer
  char kind_ = 0;
  std::vector<Delivery> arrived_;  // for the next frame
  Replay replay_;
};

Replay load_replay(const std::filesystem::path& file, bool only_header) {
  if (std::error_code no_plain_file; file_size(file, no_plain_file) > Replay::size_limit && !no_plain_file)
    detail::fail(file.string() + ": " + too_large());
  errno = 0;
  std::ifstream stream{file, std::ios::binary};
  if (!stream) detail::fail(file.string() + ": cannot read the replay: " + detail::system_cause() + ".");
  return ReplayReader{stream, file.string()}.read(only_header);
}

}  // namespace

Replay Replay::load(const std::filesystem::path& file) { return load_replay(file, false); }
ReplayHeader ReplayHeader::load(const std::filesystem::path& file) { return load_replay(file, true).header; }

Replay Replay::read(std::istream& stream, std::string_view source) {
  return ReplayReader{stream, source}.read(false);
}

ReplayHeader ReplayHeader::read(std::istream& stream, std::string_view source) {
  return ReplayReader{stream, source}.read(true).header;
}

void ReplayHeader::check_fit(const Game& player) const {
  if (game != player.name)
    detail::fail("The replay is of the game " + detail::in_quotes(game) + ", and this is " +
                 detail::in_quotes(player.name) + ".");
  if (frames_per_second != player.frames_per_second) {
    detail::fail("The replay has " + std::to_string(frames_per_second) +
                 " frames a second, and the game has " + std::to_string(player.frames_per_second) +
                 ". It was recorded by another version of the game.");
  }
}

}  // namespace takt
