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

void put_bytes(std::string& out, std::span<const std::byte> bytes) {
  out.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
}

std::int64_t start_of(const ReplayHeader& header) noexcept { return header.start ? header.start->frame : 0; }

void check_start(const Replay& replay, std::string_view target) {
  if (replay.inputs.first_frame() == start_of(replay.header)) return;
  detail::fail(std::string{target} + ": a replay's inputs must start with frame " +
               std::to_string(start_of(replay.header) + 1) + ".");
}

}  // namespace

ReplayWriter::ReplayWriter(const std::filesystem::path& file, const ReplayHeader& header)
    : name_(file.string()) {
  check(header);
  errno = 0;
  file_.open(file, std::ios::binary | std::ios::trunc);
  begin(header);
}

ReplayWriter::ReplayWriter(std::ostream& stream, std::string_view target, const ReplayHeader& header)
    : name_(target), stream_(stream) {
  check(header);
  begin(header);
}

void ReplayWriter::check(const ReplayHeader& header) const {
  if (header.game.size() > format::name_limit || header.frames_per_second < 1) {
    detail::fail(name_ + ": a replay needs a rate of 1 or more, and a game name of at most " +
                 std::to_string(format::name_limit) + " bytes.");
  }
  if (header.rules < Rules::version_1 || header.rules > ReplayHeader{}.rules)
    detail::fail(name_ + ": the replay's header names rules that Takt does not have.");
  if (header.start && (header.start->frame < 1 || header.start->frame > format::start_limit ||
                       header.start->value.size() > Checkpoint::size_limit))
    detail::fail(name_ + ": the frame or the size of the replay's checkpoint is out of range.");
}

void ReplayWriter::begin(const ReplayHeader& header) {
  check_stream();
  frames_per_flush_ = std::min(header.frames_per_second, 10'000);
  first_frame_ = last_frame_ = start_of(header);

  std::string start{format::magic};
  put_fixed(start, format::version, 4);
  stream_ << start;
  std::string payload;
  put_varint(payload, header.seed);
  put_varint(payload, static_cast<std::uint64_t>(header.frames_per_second));
  put_varint(payload, static_cast<std::uint64_t>(header.rules));
  put_chunk(format::kind::header, payload + header.game);
  if (header.game_version != 0) {
    payload.clear();
    put_varint(payload, header.game_version);
    put_chunk(format::kind::game_version, payload);
  }
  if (header.start) {
    payload.clear();
    put_varint(payload, static_cast<std::uint64_t>(header.start->frame));
    put_varint(payload, header.start->game_version);
    put_varint(payload, header.start->value.size());
    put_bytes(payload, header.start->value);
    put_bytes(payload, header.start->carried);
    put_chunk(format::kind::start, payload);
  }
  flush();
}

ReplayWriter::~ReplayWriter() {
  if (trouble_.empty()) detail::attempt([&] { flush(); }, [] {});
}

void ReplayWriter::add(const Input& input, Deliveries deliveries) {
  check_stream();
  if (last_frame_ - first_frame_ == format::frame_limit)
    detail::fail(name_ + ": a replay holds at most " + std::to_string(format::frame_limit) + " frames.");
  if (std::ranges::any_of(deliveries,
                          [](const Delivery& each) { return each.bytes.size() > Delivery::size_limit; }))
    detail::fail(name_ + ": a delivery may take at most " + std::to_string(Delivery::size_limit) + " bytes.");

  for (const Delivery& delivery : deliveries) {
    end_frames();
    std::string payload;
    put_varint(payload, delivery.ticket);
    put_fixed(payload, delivery.failed ? 1 : 0, 1);
    put_bytes(payload, delivery.bytes);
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
  detail::check_frame("ReplayWriter::rewind()", frame, first_frame_, last_frame_);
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
  stream_.flush();
  if (file_.is_open()) file_.close();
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

void ReplayWriter::add_all(const Replay& past) {
  for (std::int64_t frame = last_frame_; frame <= past.inputs.last_frame(); ++frame) {
    if (frame > last_frame_) add(past.inputs.input(frame), past.inputs.deliveries(frame));
    if (const auto found = past.checksums.find(frame); found != past.checksums.end())
      add_checksum(found->second);
  }
}

void Replay::save(const std::filesystem::path& file) const {
  check_start(*this, file.string());
  ReplayWriter writer{file, header};
  writer.add_all(*this);
  writer.finish();
}

void Replay::write(std::ostream& stream, std::string_view target) const {
  check_start(*this, target);
  ReplayWriter writer{stream, target, header};
  writer.add_all(*this);
  writer.finish();
}

}  // namespace takt
