#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include "exceptions.hpp"
#include "replay/format.hpp"
#include "takt/replay.hpp"

namespace takt {
namespace format = detail::format;
namespace {

void put_fixed(std::string& out, std::uint64_t value, int bytes) {
  for (; bytes > 0; --bytes, value >>= 8U) out += static_cast<char>(value & 0xffU);
}

void put_varint(std::string& out, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7U) out += static_cast<char>((value & 0x7fU) | 0x80U);
  out += static_cast<char>(value);
}

}  // namespace

ReplayWriter::ReplayWriter(const std::filesystem::path& file, const ReplayHeader& header)
    : name_(file.string()), frames_per_flush_(std::min(header.frames_per_second, 10'000)) {
  if (header.game.size() > format::name_limit || header.frames_per_second < 1) {
    detail::fail(name_ + ": a replay needs a rate of 1 or more, and a game name of at most " +
                 std::to_string(format::name_limit) + " bytes.");
  }
  if (header.rules < Rules::version_1 || header.rules > ReplayHeader{}.rules)
    detail::fail(name_ + ": the replay's header names rules that Takt does not have.");
  errno = 0;
  stream_.open(file, std::ios::binary | std::ios::trunc);
  check_stream();

  std::string start{format::magic};
  put_fixed(start, format::version, 4);
  stream_ << start;
  std::string payload;
  put_varint(payload, header.seed);
  put_varint(payload, static_cast<std::uint64_t>(header.frames_per_second));
  put_varint(payload, static_cast<std::uint64_t>(header.rules));
  put_chunk(format::kind::header, payload + header.game);
  flush();
}

ReplayWriter::~ReplayWriter() {
  if (trouble_.empty()) detail::attempt([&] { flush(); }, [] {});
}

void ReplayWriter::add(const Input& input, Deliveries deliveries) {
  check_stream();
  if (last_frame_ == format::frame_limit)
    detail::fail(name_ + ": a replay holds at most " + std::to_string(format::frame_limit) + " frames.");
  if (std::ranges::any_of(deliveries,
                          [](const Delivery& each) { return each.bytes.size() > Delivery::size_limit; }))
    detail::fail(name_ + ": a delivery may take at most " + std::to_string(Delivery::size_limit) + " bytes.");

  for (const Delivery& delivery : deliveries) {
    end_frames();
    std::string payload;
    put_varint(payload, delivery.ticket);
    put_fixed(payload, delivery.failed ? 1 : 0, 1);
    payload.append(reinterpret_cast<const char*>(delivery.bytes.data()), delivery.bytes.size());
    put_chunk(format::kind::delivery, payload);
  }
  if (input != running_) end_run();
  running_ = input;
  ++run_length_;
  ++last_frame_;

  const auto now = std::chrono::steady_clock::now();
  if (unflushed_++ == 0) unflushed_since_ = now;
  if (unflushed_ >= frames_per_flush_ || now - unflushed_since_ >= std::chrono::seconds{1}) flush();
}

void ReplayWriter::add_checksum(std::uint64_t checksum) {
  end_frames();
  std::string payload;
  put_varint(payload, static_cast<std::uint64_t>(last_frame_));
  put_fixed(payload, checksum, 8);
  put_chunk(format::kind::checksum, payload);
  flush();
}

void ReplayWriter::rewind(std::int64_t frame) {
  detail::check_frame("ReplayWriter::rewind()", frame, 0, last_frame_);
  if (frame == last_frame_) return;
  end_frames();
  std::string payload;
  put_varint(payload, static_cast<std::uint64_t>(frame));
  put_chunk(format::kind::rewind, payload);
  last_frame_ = frame;
}

void ReplayWriter::flush() {
  end_frames();
  unflushed_ = 0;
  errno = 0;
  stream_.flush();
  check_stream();
}

void ReplayWriter::finish() {
  end_frames();
  put_chunk(format::kind::end, {});
  errno = 0;
  stream_.close();
  check_stream();
  trouble_ = "it is finished";
}

void ReplayWriter::end_run() {
  if (run_length_ == 0) return;
  std::array<std::int64_t, format::field_count> changes{};
  const auto add = [&](Input& input, std::int64_t sign) {
    const auto note = [&](std::size_t field, std::int64_t value) { changes[field] += sign * value; };
    format::for_each_masked_field(input, note);
    format::for_each_listed_field(input, note);
  };
  add(running_, 1);
  add(written_, -1);

  std::uint64_t mask = 0;
  std::string body;
  for (std::size_t field = 0; field < changes.size(); ++field) {
    if (changes[field] == 0) continue;
    mask |= std::uint64_t{1} << std::min(field, format::masked_count);
    if (field >= format::masked_count) put_varint(body, field);
    put_varint(body, format::zigzag(changes[field]));
  }
  if (mask & format::list_bit) put_varint(body, 0);

  put_varint(frames_, (run_length_ << 1U) | (mask != written_mask_ ? 1U : 0U));
  if (mask != written_mask_) put_varint(frames_, mask);
  frames_ += body;
  written_ = running_;
  written_mask_ = mask;
  run_length_ = 0;
}

void ReplayWriter::end_frames() {
  end_run();
  written_ = {};
  written_mask_ = 0;
  if (!frames_.empty()) put_chunk(format::kind::frames, std::exchange(frames_, {}));
}

void ReplayWriter::put_chunk(char kind, std::string_view payload) {
  std::string head{kind};
  put_fixed(head, payload.size(), 4);
  put_fixed(head, format::crc32(head), 4);
  std::string tail;
  put_fixed(tail, format::crc32(payload), 4);
  errno = 0;
  stream_ << head << payload << tail;
  check_stream();
}

void ReplayWriter::check_stream() {
  if (trouble_.empty() && !stream_) trouble_ = std::generic_category().message(errno != 0 ? errno : EIO);
  if (!trouble_.empty()) detail::fail(name_ + ": cannot write the replay: " + trouble_ + ".");
}

void Replay::save(const std::filesystem::path& file) const {
  if (inputs.first_frame() != 0) detail::fail(file.string() + ": a replay's inputs must start with frame 1.");
  ReplayWriter writer{file, header};
  for (std::int64_t frame = 0; frame <= inputs.last_frame(); ++frame) {
    if (frame > 0) writer.add(inputs.input(frame), inputs.deliveries(frame));
    if (const auto found = checksums.find(frame); found != checksums.end())
      writer.add_checksum(found->second);
  }
  writer.finish();
}

}  // namespace takt
