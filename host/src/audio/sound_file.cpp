#include "audio/sound_file.hpp"

#include <SDL_mixer.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>
#include <string_view>

namespace takt::host {
namespace {

constexpr std::uintmax_t largest_sound_file = 1 << 30;
constexpr std::int64_t longest_decoded = 1 << 27;  // in samples: 1 GiB, or 46 minutes at 48 kHz

// A file of floats can hold anything, and one NaN would stay in the filters.
float tamed(float level) noexcept { return std::isnan(level) ? 0 : std::clamp(level, -8.0F, 8.0F); }

class PlainReader final : public SampleReader {
 public:
  explicit PlainReader(std::span<const Sample> all) noexcept : all_(all), rest_(all) {}

  std::size_t read(std::span<Sample> samples) noexcept override {
    const std::size_t count = std::min(samples.size(), rest_.size());
    std::copy_n(rest_.begin(), count, samples.begin());
    rest_ = rest_.subspan(count);
    return count;
  }

  void seek(std::int64_t sample) noexcept override {
    rest_ = all_.subspan(std::min(static_cast<std::size_t>(sample), all_.size()));
  }

 private:
  std::span<const Sample> all_;
  std::span<const Sample> rest_;
};

class VorbisReader final : public SampleReader {
 public:
  /// Takes over the source.
  explicit VorbisReader(SDL_RWops* source) : source_(source) {
    const ov_callbacks callbacks{
        .read_func = [](void* to, std::size_t size, std::size_t count,
                        void* from) { return SDL_RWread(static_cast<SDL_RWops*>(from), to, size, count); },
        .seek_func =
            [](void* in, ogg_int64_t offset, int whence) {
              return SDL_RWseek(static_cast<SDL_RWops*>(in), offset, whence) < 0 ? -1 : 0;
            },
        .close_func = nullptr,
        .tell_func = [](void* in) { return static_cast<long>(SDL_RWtell(static_cast<SDL_RWops*>(in))); }};
    is_vorbis_ = ov_open_callbacks(source, &file_, nullptr, 0, callbacks) == 0;
  }
  ~VorbisReader() override {
    if (is_vorbis_) ov_clear(&file_);
  }

  [[nodiscard]] bool is_vorbis() const noexcept { return is_vorbis_; }
  [[nodiscard]] int rate() noexcept { return static_cast<int>(ov_info(&file_, 0)->rate); }
  [[nodiscard]] std::int64_t length() noexcept { return ov_pcm_total(&file_, -1); }

  /// A tag that is a number of samples.
  [[nodiscard]] std::optional<std::int64_t> tag(const char* name) noexcept {
    const char* found = vorbis_comment_query(ov_comment(&file_, 0), name, 0);
    std::string_view text = found ? found : "";
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    text = text.substr(0, text.find_last_not_of(" \r") + 1);
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional<std::int64_t>{number}
                                                                    : std::nullopt;
  }

  std::size_t read(std::span<Sample> samples) noexcept override {
    float** channels = nullptr;
    long count = OV_HOLE;  // a damaged page, after which the file goes on
    while (count == OV_HOLE)
      count = ov_read_float(&file_, &channels, static_cast<int>(samples.size()), nullptr);
    if (count <= 0) return 0;
    samples = samples.first(static_cast<std::size_t>(count));
    mix_down({channels, static_cast<std::size_t>(ov_info(&file_, -1)->channels)}, samples);
    return samples.size();
  }

  void seek(std::int64_t sample) noexcept override { ov_pcm_seek(&file_, sample); }
  // Compression leaves a loop's ends a little apart, so the decoder overlaps them as it does its own blocks.
  void loop_to(std::int64_t sample) noexcept override {
    if (ov_pcm_seek_lap(&file_, sample) != 0) seek(sample);
  }

 private:
  // Left, right or both, for each channel in the order of section 4.3.9 of the Vorbis I specification.
  static void mix_down(std::span<float*> channels, std::span<Sample> samples) noexcept {
    constexpr std::array<std::string_view, 8> layouts{"B",     "LR",     "LBR",     "LRLR",
                                                      "LBRLR", "LBRLRB", "LBRLRBB", "LBRLRLRB"};
    const std::string_view sides = layouts[std::min(channels.size(), layouts.size()) - 1];
    const float share = 1 / static_cast<float>(std::ssize(sides) - std::ranges::count(sides, 'R'));
    std::ranges::fill(samples, Sample{});
    for (std::size_t channel = 0; channel < sides.size(); ++channel) {
      for (const float* level = channels[channel]; Sample & sample : samples) {
        const float part = tamed(*level++) * share;
        if (sides[channel] != 'R') sample.left += part;
        if (sides[channel] != 'L') sample.right += part;
      }
    }
  }

  Resource<SDL_RWops, SDL_RWclose> source_;
  OggVorbis_File file_{};
  bool is_vorbis_ = false;
};

}  // namespace

SoundFile::SoundFile(const std::filesystem::path& file, Decoding decoding) {
  const std::u8string utf8 = file.u8string();
  const std::string name{utf8.begin(), utf8.end()};
  std::error_code problem;
  const std::uintmax_t size = file_size(file, problem);
  if (problem) throw Error{name + ": cannot be read: " + problem.message()};
  if (size == 0) throw Error{name + ": the file is empty."};
  if (size > largest_sound_file) throw Error{name + ": a sound file may have at most 1 GiB."};
  bytes_.reset(static_cast<char*>(check(SDL_LoadFile(name.c_str(), &size_), name + ": cannot be read")));

  const std::string_view start{bytes_.get(), std::min<std::size_t>(size_, 35)};
  const bool is_vorbis = start.starts_with("OggS") && start.ends_with("\1vorbis");
  const auto decode = start.starts_with("RIFF") ? &SoundFile::load_wav : &SoundFile::load_other;
  if (!(is_vorbis ? load_vorbis(decoding) : (this->*decode)()))
    throw Error{with_cause(name + ": cannot be loaded as a WAV or OGG sound")};
  if (is_vorbis && decoding == Decoding::as_it_plays) return;
  if (length_ > longest_decoded)
    throw Error{name + ": is too long to hold decoded. Make it an OGG file of Game::tracks."};
  length_ = std::ssize(samples_);
  bytes_.reset();
}

std::unique_ptr<SampleReader> SoundFile::open() const {
  if (bytes_) return std::make_unique<VorbisReader>(source());
  return std::make_unique<PlainReader>(samples_);
}

SDL_RWops* SoundFile::source() const {
  return check(SDL_RWFromConstMem(bytes_.get(), static_cast<int>(size_)), "A sound cannot be opened");
}

bool SoundFile::load_vorbis(Decoding decoding) {
  VorbisReader reader{source()};
  if (!reader.is_vorbis()) return SDL_SetError("its headers are damaged") == 0;
  rate_ = reader.rate();
  length_ = reader.length();
  if (const std::optional<std::int64_t> start = reader.tag("LOOPSTART")) {
    const std::optional<std::int64_t> length = reader.tag("LOOPLENGTH");
    const std::int64_t end =
        std::min(length_, length ? *start + *length : reader.tag("LOOPEND").value_or(length_));
    if (*start < end) tagged_loop_ = {*start, end};
  }
  if (decoding == Decoding::as_it_plays || length_ > longest_decoded) return true;
  std::array<Sample, 1024> block;
  while (const std::size_t count = reader.read(block))
    samples_.insert(samples_.end(), block.data(), block.data() + count);
  return true;
}

bool SoundFile::load_wav() {
  SDL_AudioSpec spec{};
  Uint8* bytes = nullptr;
  Uint32 size = 0;
  if (!SDL_LoadWAV_RW(source(), 1, &spec, &bytes, &size)) return false;
  const Resource<Uint8, SDL_FreeWAV> owner{bytes};
  rate_ = spec.freq;
  return convert({bytes, size}, spec.format, spec.channels);
}

// SDL_mixer gives FLAC, MP3 and the like in the format of the open device.
bool SoundFile::load_other() {
  const Resource<Mix_Chunk, Mix_FreeChunk> chunk{Mix_LoadWAV_RW(source(), 1)};
  SDL_AudioFormat format = 0;
  int channels = 0;
  return chunk && Mix_QuerySpec(&rate_, &format, &channels) != 0 &&
         convert({chunk->abuf, chunk->alen}, format, channels);
}

// The rate stays, so that the file's loop points hold.
bool SoundFile::convert(std::span<const Uint8> bytes, SDL_AudioFormat format, int channels) {
  const Resource<SDL_AudioStream, SDL_FreeAudioStream> stream{
      SDL_NewAudioStream(format, static_cast<Uint8>(channels), rate_, AUDIO_F32SYS, 2, rate_)};
  if (!stream) return false;
  const auto stride = static_cast<std::size_t>(SDL_AUDIO_BITSIZE(format) / 8 * channels);
  length_ = static_cast<std::int64_t>(bytes.size() / stride);
  if (length_ > longest_decoded) return true;
  samples_.resize(bytes.size() / stride);
  for (std::size_t at = 0; at < samples_.size(); at += 4096) {
    const std::size_t count = std::min<std::size_t>(4096, samples_.size() - at);
    if (SDL_AudioStreamPut(stream.get(), &bytes[at * stride], static_cast<int>(count * stride)) < 0 ||
        SDL_AudioStreamGet(stream.get(), &samples_[at], static_cast<int>(count * sizeof(Sample))) < 0)
      return false;
  }
  for (Sample& sample : samples_) sample = {tamed(sample.left), tamed(sample.right)};
  return true;
}

}  // namespace takt::host
