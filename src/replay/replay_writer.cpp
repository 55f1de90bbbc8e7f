#include <algorithm>
#include <cerrno>
#include <utility>

#include "base/exceptions.hpp"
#include "replay/format.hpp"
#include "replay/input_codec.hpp"
#include "takt/detail/base/text.hpp"
#include "takt/replay.hpp"

namespace takt {
namespace format = detail::format;
using detail::Packer;
namespace {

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

  stream_ << detail::as_text(Packer{}.raw(format::magic).fixed(format::version, 4).bytes);
  const auto rate = static_cast<unsigned>(header.frames_per_second);
  put_chunk(format::kind::header,
            Packer{}(header.seed, rate, static_cast<unsigned>(header.rules)).raw(header.game).bytes);
  if (header.game_version != 0) put_chunk(format::kind::game_version, Packer{}(header.game_version).bytes);
  if (const auto& start = header.start) {
    const auto frame = static_cast<std::uint64_t>(start->frame);
    put_chunk(format::kind::start,
              Packer{}(frame, start->game_version, start->value).raw(start->carried).bytes);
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
    put_chunk(format::kind::delivery, Packer{}(delivery.ticket, delivery.failed).raw(delivery.bytes).bytes);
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
  put_chunk(format::kind::checksum,
            Packer{}(static_cast<std::uint64_t>(last_frame_)).fixed(checksum, 8).bytes);
  flush();
}

void ReplayWriter::rewind(std::int64_t frame) {
  detail::check_frame("ReplayWriter::rewind()", frame, first_frame_, last_frame_);
  if (frame == last_frame_) return;
  end_frames();
  put_chunk(format::kind::rewind, Packer{}(static_cast<std::uint64_t>(frame)).bytes);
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
  Packer pack{std::move(frames_)};
  pack_run(pack, written_, running_, std::exchange(run_length_, 0));
  frames_ = std::move(pack.bytes);
}

void ReplayWriter::end_frames() {
  end_run();
  written_ = {};
  if (!frames_.empty()) put_chunk(format::kind::frames, std::exchange(frames_, {}));
}

void ReplayWriter::put_chunk(char kind, std::span<const std::byte> payload) {
  using detail::as_text;
  Packer head;
  head.fixed(static_cast<unsigned char>(kind), 1).fixed(payload.size(), 4);
  head.fixed(format::crc32(as_text(head.bytes)), 4);
  size_ += format::chunk_head_size + payload.size() + 4;
  if (format::start_size + size_ > Replay::size_limit && trouble_.empty())
    trouble_ = "it would be larger than the limit of " + std::to_string(Replay::size_limit) + " bytes";
  check_stream();
  errno = 0;
  stream_ << as_text(head.bytes) << as_text(payload)
          << as_text(Packer{}.fixed(format::crc32(as_text(payload)), 4).bytes);
  check_stream();
}

void ReplayWriter::check_stream() {
  if (trouble_.empty() && !stream_) trouble_ = detail::system_cause();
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
