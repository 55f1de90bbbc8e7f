#include "audio/sound_stream.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace takt::host {

SoundStream::SoundStream(const SoundFile& file, std::optional<SoundLoop> loop, double pitch, Seconds position,
                         int rate)
    : reader_(file.open()),
      loop_(loop),
      end_(loop ? loop->end : file.length()),
      next_(std::llround(position.count() * pitch * file.rate())),
      ratio_(std::clamp(rate / (pitch * file.rate()), 1.0 / 256, 256.0)) {  // libsamplerate's range
  if (loop && next_ >= end_) next_ = loop->start + ((next_ - loop->start) % (end_ - loop->start));
  if (next_ > 0 && next_ < end_) reader_->seek(next_);
  if (ratio_ == 1) return;

  const auto supply = [](void* self, float** levels) {
    auto& stream = *static_cast<SoundStream*>(self);
    *levels = reinterpret_cast<float*>(stream.block_.data());
    return static_cast<long>(stream.read_looped(stream.block_));
  };
  int problem = 0;
  resampler_.reset(src_callback_new(supply, SRC_SINC_FASTEST, 2, &problem, this));
  if (!resampler_) throw Error{std::string{"A sound cannot be resampled: "} + src_strerror(problem)};
}

std::size_t SoundStream::read(std::span<Sample> samples) noexcept {
  if (!resampler_) return read_looped(samples);
  return static_cast<std::size_t>(src_callback_read(
      resampler_.get(), ratio_, static_cast<long>(samples.size()), reinterpret_cast<float*>(samples.data())));
}

std::size_t SoundStream::read_looped(std::span<Sample> samples) noexcept {
  std::size_t filled = 0;
  while (filled < samples.size()) {
    const auto wanted = std::clamp<std::int64_t>(end_ - next_, 0, std::ssize(samples.subspan(filled)));
    const std::size_t count =
        wanted > 0 ? reader_->read(samples.subspan(filled, static_cast<std::size_t>(wanted))) : 0;
    filled += count;
    next_ += static_cast<std::int64_t>(count);
    if (count > 0) continue;
    if (!loop_ || next_ == loop_->start) break;  // a damaged file may have nothing in its loop
    next_ = loop_->start;
    reader_->loop_to(next_);
  }
  return filled;
}

}  // namespace takt::host
