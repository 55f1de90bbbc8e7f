#include "audio/mixer.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <string>
#include <utility>

namespace takt::host {
namespace {

// A rollback that starts a track a few frames sooner or later is not worth a jump.
constexpr Seconds unnoticed_shift{0.1};

template <class Id, class File>
const File& listed(const std::map<Id, File>& files, Id id) {
  if (const auto found = files.find(id); found != files.end()) return found->second;
  const std::string kind = std::is_same_v<Id, ClipId> ? "clip" : "track";
  throw Error{"There is no " + kind + " " + std::to_string(static_cast<int>(id)) +
              ". Add it to Game::" + kind + "s."};
}

std::optional<SoundLoop> loop_of(const Track& track, const SoundFile& file) {
  if (!track.loops || file.length() == 0) return std::nullopt;
  if (track.loop_start == Seconds{} && !track.loop_end && file.tagged_loop()) return file.tagged_loop();
  const auto length = static_cast<double>(file.length());
  const double start = std::round(track.loop_start.count() * file.rate());
  const double end = track.loop_end ? std::round(track.loop_end->count() * file.rate()) : length;
  const double slack = file.rate() / 1000.0;  // editors show a length to the millisecond
  if (start >= 0 && start < std::min(end, length) && end <= length + slack)
    return SoundLoop{static_cast<std::int64_t>(start), static_cast<std::int64_t>(std::min(end, length))};
  throw Error{track.file.string() + ": its loop_start must come before its loop_end, and both within its " +
              std::to_string(length / file.rate()) + " seconds."};
}

float within_range(float volume) { return volume > 0 ? std::min(volume, 1.0F) : 0; }

}  // namespace

void check_sounds(const Audio& audio, const Game& game) {
  const auto check_clip = [&](const Sound& sound) {
    if (const auto* clip = std::get_if<Clip>(&sound)) listed(game.clips, clip->id);
  };
  for (const Sound& sound : audio.started()) check_clip(sound);
  for (const HeldSound& note : audio.held()) check_clip(note.sound);
  for (const HeldTrack& track : audio.music().held()) listed(game.tracks, track.id);
}

Mixer::Mixer(const Game& game, int rate) : rate_(rate), frame_(1.0 / game.frames_per_second) {
  for (const auto& [id, file] : game.clips) clips_.try_emplace(id, file, SoundFile::Decoding::now);
  for (const auto& [id, track] : game.tracks) {
    SoundFile file{track.file, SoundFile::Decoding::as_it_plays};
    const std::optional<SoundLoop> loop = loop_of(track, file);
    tracks_.emplace(id, LoadedTrack{std::move(file), loop});
  }
}

void Mixer::set_volumes(float music, float effects) {
  music_volume_ = within_range(music);
  effects_volume_ = within_range(effects);
  apply_volumes();
}

void Mixer::play(const Audio& audio) {
  follow(audio);
  for (const Sound& sound : audio.started()) play(sound);
}

void Mixer::follow(const Audio& audio) {
  drop_finished();
  follow(in_their_files(audio.music().held()));
  follow(audio.held());
  apply_volumes();
}

void Mixer::play(const Sound& sound) { start(sound, false, {}); }

void Mixer::skip(const Audio& audio) {
  follow(std::vector<HeldSound>{});
  std::vector<HeldTrack> tracks = in_their_files(audio.music().held());
  std::erase_if(tracks, [&](const HeldTrack& track) {
    const auto known = music_.find(track.id);
    return known == music_.end() || !known->second.sounds || !goes_on(known->second, track.position);
  });
  follow(tracks);
  apply_volumes();
}

void Mixer::release_held() {
  follow(std::vector<HeldSound>{});
  follow(std::vector<HeldTrack>{});
}

void Mixer::release_all() {
  release_held();
  for (const Channel& channel : channels_) channel.voice->release();
}

bool Mixer::silent() const {
  return std::ranges::all_of(channels_, [](const Channel& channel) { return channel.voice->over(); });
}

// A track that does not loop starts again when the game asks for it after its end.
std::vector<HeldTrack> Mixer::in_their_files(std::vector<HeldTrack> tracks) {
  for (HeldTrack& track : tracks) {
    const auto found = tracks_.find(track.id);
    if (found == tracks_.end() || found->second.loop) continue;
    auto& [file, loop, begun] = found->second;
    if (begun > track.asked_at) begun = {};  // after a rewind or a stop
    if (track.asked_at - begun >= Seconds{static_cast<double>(file.length()) / file.rate()})
      begun = track.asked_at;
    track.position -= begun;
  }
  return tracks;
}

bool Mixer::goes_on(const Followed& followed, Seconds position) const {
  return abs(position - followed.position - frame_) <= std::max(unnoticed_shift, 1.5 * frame_);
}

// What began between two steps is a frame old when it is first seen, and must not lose its beginning.
Seconds Mixer::entry_at(Seconds position) const { return position < 1.5 * frame_ ? Seconds{} : position; }

void Mixer::follow(const std::vector<HeldSound>& notes) {
  std::vector<std::pair<HeldSound, Followed>> before = std::exchange(notes_, {});
  std::vector<HeldSound> unmatched = notes;
  // A rollback that puts another note before one gives it a new id, so an equal sound will do too.
  for (const bool by_id : {true, false}) {
    std::erase_if(unmatched, [&](const HeldSound& note) {
      const auto known = std::ranges::find_if(before, [&](const auto& entry) {
        return (by_id ? entry.first == note
                      : entry.first.sound == note.sound && entry_at(note.position).count() > 0) &&
               goes_on(entry.second, note.position);
      });
      if (known == before.end()) return false;
      notes_.emplace_back(note, Followed{std::move(known->second.voice), note.position});
      before.erase(known);
      return true;
    });
  }
  for (const auto& [note, followed] : before) followed.voice->release();
  for (const HeldSound& note : unmatched)
    if (auto voice = start(note.sound, true, entry_at(note.position)))
      notes_.emplace_back(note, Followed{std::move(voice), note.position});
}

void Mixer::follow(const std::vector<HeldTrack>& tracks) {
  for (auto& [id, followed] : music_) {
    const auto now = std::ranges::find(tracks, id, &HeldTrack::id);
    if (now != tracks.end() && goes_on(followed, now->position)) continue;
    followed.voice->release();
    followed.sounds = false;
  }
  for (const HeldTrack& track : tracks) {
    const auto known = music_.find(track.id);
    if (known == music_.end() || !known->second.sounds) {
      // Stalls put a track ahead of the world, and after a mere pause it goes on from what was heard.
      Seconds position = entry_at(track.position);
      if (position.count() > 0 && known != music_.end() &&
          abs(position - known->second.position - frame_) < 1.5 * frame_)
        position = known->second.voice->position();
      const LoadedTrack& loaded = listed(tracks_, track.id);
      auto voice = std::make_shared<Voice>(
          std::make_unique<SoundStream>(loaded.file, loaded.loop, 1, position, rate_), 0.0F, position, rate_);
      add({voice, track.volume, true});
      music_[track.id] = {std::move(voice)};
    }
    Followed& followed = music_[track.id];
    followed.position = track.position;
    const auto channel = std::ranges::find(channels_, followed.voice, &Channel::voice);
    if (channel != channels_.end()) channel->volume = track.volume;
  }
}

std::shared_ptr<Voice> Mixer::start(const Sound& sound, bool held, Seconds position) {
  const auto* clip = std::get_if<Clip>(&sound);
  const SoundFile* file = clip ? &listed(clips_, clip->id) : nullptr;
  if (std::cmp_greater_equal(std::ranges::count(channels_, false, &Channel::music), most_effects)) {
    if (!std::exchange(crowded_, true))
      detail::log_warning("More than " + std::to_string(most_effects) +
                          " sounds play at once, so some are left out.");
    return nullptr;
  }

  std::shared_ptr<Voice> voice;
  if (clip) {
    std::optional<SoundLoop> loop;
    if (held && file->length() > 0) loop = SoundLoop{0, file->length()};
    voice = std::make_shared<Voice>(std::make_unique<SoundStream>(*file, loop, clip->pitch, position, rate_),
                                    clip->pan, position, rate_);
  } else {
    voice = std::make_shared<Voice>(std::get<Tone>(sound), held, position, rate_);
  }
  add({voice, std::visit([](const auto& each) { return within_range(each.volume); }, sound)});
  return voice;
}

void Mixer::add(Channel channel) {
  channel.voice->set_volume(channel.volume * (channel.music ? music_volume_ : effects_volume_));
  const std::scoped_lock lock{mutex_};
  channels_.push_back(std::move(channel));
}

void Mixer::apply_volumes() {
  for (const Channel& channel : channels_)
    channel.voice->set_volume(channel.volume * (channel.music ? music_volume_ : effects_volume_));
}

void Mixer::drop_finished() {
  const auto over = [](const Channel& channel) { return channel.voice->over(); };
  if (std::ranges::none_of(channels_, over)) return;
  const std::scoped_lock lock{mutex_};
  std::erase_if(channels_, over);
}

void Mixer::mix(std::span<std::int16_t> levels) noexcept {
  const auto add_to = [](std::int16_t& level, float more) {
    level = static_cast<std::int16_t>(std::clamp(level + std::lrint(more * 32767), -32768L, 32767L));
  };
  for (std::size_t at = 0; at + 1 < levels.size(); at += 2) {
    if (used_ == block_.size()) mix_block();
    const Sample sample = block_[used_++];
    add_to(levels[at], sample.left);
    add_to(levels[at + 1], sample.right);
  }
}

void Mixer::mix_block() noexcept {
  Limiter::Block sum;
  {
    const std::scoped_lock lock{mutex_};
    for (const Channel& channel : channels_) channel.voice->add_to(sum, block_);
  }
  block_ = limiter_.pass(sum);
  used_ = 0;
}

}  // namespace takt::host
