#include <algorithm>
#include <cerrno>
#include <istream>
#include <limits>
#include <span>
#include <system_error>
#include <utility>
#include <vector>

#include "replay/format.hpp"
#include "takt/error.hpp"
#include "takt/replay.hpp"

namespace takt {
namespace format = detail::format;
namespace {

/// Reads chunk by chunk, so that it refuses at the first thing that is wrong, and takes memory only for bytes
/// that are really there.
class ReplayReader {
 public:
  ReplayReader(std::istream& stream, std::string_view source) : stream_(stream), source_(source) {}

  Replay read() {
    read_start();
    while (next_chunk()) {
      if (kind_ != format::kind::delivery && kind_ != format::kind::frames && !arrived_.empty())
        corrupt("a delivery has no frame");
      switch (kind_) {
        case format::kind::frames: read_frames(); break;
        case format::kind::delivery: read_delivery(); break;
        case format::kind::checksum: read_checksum(); break;
        case format::kind::rewind: read_rewind(); break;
        case format::kind::end: break;
        default: corrupt("a chunk is of no kind that may come here");
      }
      if (!rest_.empty()) corrupt("a chunk is longer than its contents");
      if (kind_ == format::kind::end) {
        if (fetch(1)) corrupt("more follows the end");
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

  // Puts the stream's next bytes in `rest_`. False if it has fewer.
  bool fetch(std::size_t size) {
    buffer_.clear();
    while (buffer_.size() < size && stream_) {
      const std::size_t have = buffer_.size();
      const std::size_t piece = std::min<std::size_t>(size - have, 1U << 16U);
      buffer_.resize(have + piece);
      errno = 0;
      stream_.read(buffer_.data() + have, static_cast<std::streamsize>(piece));
      if (stream_.bad())
        refuse("cannot read the replay: " + std::generic_category().message(errno != 0 ? errno : EIO) + ".");
      buffer_.resize(have + static_cast<std::size_t>(stream_.gcount()));
    }
    offset_ += buffer_.size();
    rest_ = buffer_;
    return buffer_.size() == size;
  }

  std::uint64_t fixed(unsigned bytes) {
    if (rest_.size() < bytes) corrupt("a chunk is shorter than its contents");
    std::uint64_t value = 0;
    for (unsigned i = 0; i < bytes; ++i)
      value |= std::uint64_t{static_cast<unsigned char>(rest_[i])} << (8 * i);
    rest_.remove_prefix(bytes);
    return value;
  }

  std::uint64_t varint() {
    std::uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
      const std::uint64_t byte = fixed(1);
      if (shift == 63 && byte > 1) corrupt("a number has more than 64 bits");
      value |= (byte & 0x7fU) << shift;
      if (byte < 0x80) return value;
    }
  }

  // False if the stream ends before the chunk does.
  bool next_chunk() {
    chunk_offset_ = offset_;
    if (!fetch(format::chunk_head_size)) return false;
    const std::uint32_t head_crc = format::crc32(rest_.substr(0, 5));
    kind_ = static_cast<char>(fixed(1));
    const auto size = static_cast<std::size_t>(fixed(4));
    if (fixed(4) != head_crc) corrupt("a chunk's head fails its CRC");
    if (size > format::payload_limit)
      refuse("the replay claims a chunk of " + std::to_string(size) + " bytes, and the limit is " +
             std::to_string(format::payload_limit) + ".");

    if (!fetch(size + 4)) return false;
    const std::string_view payload = rest_.substr(0, size);
    rest_.remove_prefix(size);
    if (fixed(4) != format::crc32(payload)) corrupt("a chunk fails its CRC");
    rest_ = payload;
    return true;
  }

  void read_start() {
    const char* const too_short = "the replay is cut off within its header, so there is nothing to play.";
    fetch(format::magic.size());
    if (rest_.empty()) refuse("the file is empty, so it is no Takt replay.");
    if (!format::magic.starts_with(rest_)) refuse("this is not a Takt replay.");
    chunk_offset_ = offset_;
    if (!fetch(4)) refuse(too_short);
    const std::uint64_t version = fixed(4);
    if (version == 0) corrupt("there is no version 0");
    if (version > format::version) {
      refuse("the replay is of format version " + std::to_string(version) +
             ", and this program reads up to " + std::to_string(format::version) +
             ". Play it with a newer build.");
    }

    if (!next_chunk()) refuse(too_short);
    if (kind_ != format::kind::header) corrupt("the header is missing");
    replay_.header.seed = fixed(8);
    const std::uint64_t rate = varint();
    if (rate < 1 || std::cmp_greater(rate, std::numeric_limits<int>::max()))
      corrupt("the rate is out of range");
    if (rest_.size() > format::name_limit) corrupt("the game's name is too long");
    replay_.header.frames_per_second = static_cast<int>(rate);
    replay_.header.game = rest_;
  }

  void read_frames() {
    Input input;
    std::uint64_t mask = 0;
    do {
      const std::uint64_t lead = varint();
      const std::uint64_t length = lead >> 1U;
      if (length == 0) corrupt("a run has no frames");
      if (std::cmp_greater(length, format::frame_limit - replay_.inputs.last_frame()))
        refuse("the replay claims more than the limit of " + std::to_string(format::frame_limit) +
               " frames.");
      if (lead & 1U) mask = varint();
      if (mask >> format::field_count) corrupt("an input has an unknown field");

      format::for_each_field(input, [&]<class Field>(std::size_t number, Field& field) {
        if (!((mask >> number) & 1U)) return;
        const std::uint64_t code = varint();
        const std::int64_t change = format::unzigzag(code);
        if (code >> 33U || !std::in_range<Field>(field + change)) corrupt("an input is out of range");
        field = static_cast<Field>(field + change);
      });
      replay_.inputs.push(input, std::exchange(arrived_, {}));
      replay_.inputs.repeat(static_cast<std::uint32_t>(length - 1));
    } while (!rest_.empty());
  }

  void read_delivery() {
    const std::uint64_t ticket = varint();
    const std::uint64_t failed = fixed(1);
    if (failed > 1 || rest_.size() > Delivery::size_limit) corrupt("a delivery is malformed");
    const auto bytes = std::as_bytes(std::span{std::exchange(rest_, {})});
    arrived_.push_back({ticket, failed == 1, {bytes.begin(), bytes.end()}});
  }

  void read_checksum() {
    const std::int64_t frame = replay_.inputs.last_frame();
    if (std::cmp_not_equal(varint(), frame)) corrupt("frames are missing or repeated");
    replay_.checksums[frame] = fixed(8);
  }

  void read_rewind() {
    const std::uint64_t target = varint();
    if (std::cmp_greater(target, replay_.inputs.last_frame())) corrupt("a rewind goes forward");
    const auto frame = static_cast<std::int64_t>(target);
    replay_.inputs.truncate(frame);
    replay_.checksums.erase(replay_.checksums.upper_bound(frame), replay_.checksums.end());
  }

  std::istream& stream_;
  std::string_view source_;
  std::uint64_t offset_ = 0;
  std::uint64_t chunk_offset_ = 0;
  std::string buffer_;
  std::string_view rest_;  // what is left to parse of the buffer
  char kind_ = 0;
  std::vector<Delivery> arrived_;  // for the next frame
  Replay replay_;
};

}  // namespace

Replay Replay::read(std::istream& stream, std::string_view source) {
  return ReplayReader{stream, source}.read();
}

Replay Replay::load(const std::filesystem::path& file) {
  errno = 0;
  std::ifstream stream{file, std::ios::binary};
  if (!stream)
    detail::fail(file.string() + ": cannot read the replay: " +
                 std::generic_category().message(errno != 0 ? errno : EIO) + ".");
  return read(stream, file.string());
}

}  // namespace takt
