#include "saves/save_file.hpp"

#include <fstream>
#include <sstream>
#include <utility>

#include "base/exceptions.hpp"
#include "base/packing.hpp"
#include "takt/detail/base/text.hpp"

namespace takt {
namespace save_file = detail::save_file;
namespace {

using detail::Envelope;
using detail::Packer;
using detail::save_envelope;
using detail::Unpacker;
using Bytes = std::vector<std::byte>;

constexpr const char* malformed = "the save is damaged: its contents are malformed.";

// What a save may hold between its fixed fields and its replay. A reader skips those that it does not know.
enum class Part : std::uint8_t { end, progress, fingerprint };

template <class Codec, class Summary>
void summary_fields(Codec& codec, Summary& summary) {
  codec(summary.game, summary.game_version, summary.name, summary.date, summary.frames_played,
        summary.frames_per_second, summary.lineage.id, summary.lineage.writer, summary.lineage.playthrough);
}

template <class Codec, class Progress>
void progress_fields(Codec& codec, Progress& progress) {
  codec(progress.frame, progress.game_version, progress.value, progress.carried);
}

std::optional<save_file::Summary> take_summary(Unpacker& unpack) {
  const auto packed = unpack.next<Bytes>();
  if (unpack.next<std::uint32_t>() != detail::format::crc32(detail::as_text(packed))) return std::nullopt;
  save_file::Summary summary;
  Unpacker fields{packed, malformed};
  summary_fields(fields, summary);
  fields.require(summary.frames_played >= 0 && summary.name.size() <= SaveSlot::name_limit);
  return summary;
}

// Which limit the save is past, or nothing.
std::string excess_of(const Save& save) {
  const Replay& replay = save.replay;
  std::int64_t checked = replay.inputs.first_frame();
  for (const auto& [frame, checksum] : replay.checksums)
    if (frame - checked <= save_file::unchecked_limit) checked = frame;
  if (save.frame() - checked > save_file::unchecked_limit)
    return "a save needs a checksum at least every " + std::to_string(save_file::unchecked_limit) +
           " frames.";
  const std::optional<Checkpoint>& progress = save.progress;
  if (progress && (progress->frame < std::max<std::int64_t>(1, replay.inputs.first_frame()) ||
                   progress->frame > save.frame() || progress->value.size() > Checkpoint::size_limit))
    return "the frame or the size of the save's progress is out of range.";
  return {};
}

std::string encoded(const Save& save) {
  if (const std::string excess = excess_of(save); !excess.empty()) detail::fail("Cannot save: " + excess);
  const save_file::Summary summary = save_file::Summary::of(save);
  Packer fields;
  summary_fields(fields, summary);
  Packer pack;
  pack(fields.bytes, detail::format::crc32(detail::as_text(fields.bytes)));
  pack(save.checksum, save.watched, save.leaves_menus);
  if (save.progress) {
    Packer part;
    progress_fields(part, *save.progress);
    pack(Part::progress, part.bytes);
  }
  if (const auto& print = save.fingerprint) {
    Packer part;
    part(print->version, print->world);
    if (print->picture) part(*print->picture);
    pack(Part::fingerprint, part.bytes);
  }
  std::ostringstream body;
  body << detail::as_text(pack(Part::end).bytes);
  save.replay.write(body, "save");
  return save_envelope.sealed(std::move(body).str());
}

Save without_input(Save save) {
  save.replay.header.start = save.progress;
  save.replay.inputs = InputLog<Input>{save.progress->frame};
  save.replay.checksums.clear();
  return save;
}

void read_start_of_first_format(std::string_view bytes, Unpacker& unpack, Save& save) {
  unpack(save.checksum, save.watched, save.leaves_menus);
  save.date = std::chrono::sys_seconds{std::chrono::seconds{unpack.next<std::int64_t>()}};
  unpack(save.name);
  unpack.require(save.name.size() <= SaveSlot::name_limit);
  save.lineage = {.id = Envelope::digest_of(bytes), .playthrough = Envelope::digest_of(bytes)};
}

void read_start(Unpacker& unpack, Save& save) {
  std::optional<save_file::Summary> summary = take_summary(unpack);
  unpack.require(summary.has_value());
  save.name = std::move(summary->name);
  save.date = std::chrono::sys_seconds{std::chrono::seconds{summary->date}};
  save.frames_played = summary->frames_played;
  save.lineage = summary->lineage;
  unpack(save.checksum, save.watched, save.leaves_menus);
  for (Part part{}; (part = unpack.next<Part>()) != Part::end;) {
    const auto packed = unpack.next<Bytes>();
    Unpacker fields{packed, malformed};
    if (part == Part::progress) progress_fields(fields, save.progress.emplace());
    if (part != Part::fingerprint) continue;
    detail::SavedFingerprint& print = save.fingerprint.emplace();
    fields(print.version, print.world);
    if (!fields.rest().empty()) fields(print.picture.emplace());
  }
}

void read_body(std::string_view bytes, Save& save) {
  Unpacker unpack{Envelope::body_of(bytes), malformed};
  const bool first_format = Envelope::version_of(bytes) == 1;
  first_format ? read_start_of_first_format(bytes, unpack, save) : read_start(unpack, save);
  std::istringstream rest{std::string{detail::as_text(unpack.rest())}};
  save.replay = Replay::read(rest, "its input");
  unpack.require(!save.replay.cut_off);
  if (first_format) save.frames_played = save.frame();
  if (const std::string excess = excess_of(save); !excess.empty()) detail::fail(excess);
}

// The frame of the checksum that comes just before a replay's end, as it does in all that a `Session` saves.
std::optional<std::int64_t> last_frame_in(std::string_view tail) {
  namespace format = detail::format;
  for (std::size_t size = 9; size <= 14; ++size) {
    const std::size_t with_end = (2 * (format::chunk_head_size + 4)) + size;
    Unpacker chunk{std::as_bytes(std::span{tail}).last(with_end)};
    const bool fits = chunk.fixed(1) == format::kind::checksum && chunk.fixed(4) == size;
    chunk.raw(4);
    const std::span<const std::byte> payload = chunk.raw(size);
    if (fits && chunk.fixed(4) == format::crc32(detail::as_text(payload)))
      return static_cast<std::int64_t>(Unpacker{payload}.next<std::uint64_t>());
  }
  return std::nullopt;
}

}  // namespace

std::optional<Save> save_file::outline_of_first_format(const std::filesystem::path& file) {
  std::ifstream stream{file, std::ios::binary};
  std::string start(Summary::size_limit, '\0');
  std::string tail(40, '\0');
  stream.read(start.data(), static_cast<std::streamsize>(start.size())).clear();
  stream.seekg(-std::ssize(tail), std::ios::end).read(tail.data(), static_cast<std::streamsize>(tail.size()));
  const std::optional<std::int64_t> last_frame = last_frame_in(tail);
  std::optional<Save> save;
  const auto read = [&] {
    Save outline{.frames_played = *last_frame};
    Unpacker unpack{Envelope::body_of(start), malformed};
    read_start_of_first_format(start, unpack, outline);
    outline.replay.header = ReplayHeader::read(stream.seekg(std::ssize(start) - std::ssize(unpack.rest())));
    save = std::move(outline);
  };
  if (last_frame) attempt(read, [] {});
  return save;
}

save_file::Summary save_file::Summary::of(const Save& save) {
  const ReplayHeader& header = save.replay.header;
  return {header.game,
          header.game_version,
          std::string{cut_to_fit(save.name)},
          save.date.time_since_epoch().count(),
          save.frames_played,
          header.frames_per_second,
          save.lineage};
}

std::optional<save_file::Summary> save_file::Summary::read(std::string_view start) {
  std::optional<Summary> summary;
  Unpacker unpack{Envelope::body_of(start), malformed};
  if (Envelope::version_of(start) > 1) attempt([&] { summary = take_summary(unpack); }, [] {});
  return summary;
}

detail::Trouble save_file::Summary::misfit(std::string_view loading_game,
                                           std::uint32_t loading_version) const {
  if (game != loading_game) {
    return {SaveCode::other_game,
            "the save is of the game " + in_quotes(game) + ", and this is " + in_quotes(loading_game) + "."};
  }
  if (game_version <= loading_version) return {};
  return {SaveCode::newer, "the save is of the newer version " + std::to_string(game_version) +
                               " of the game, and this is version " + std::to_string(loading_version) +
                               ". Update the game to load it."};
}

detail::Trouble save_file::decode(std::string_view bytes, Save& save) {
  Trouble trouble = save_envelope.check(bytes);
  if (trouble) return trouble;
  // It is as it was written, so it may well be good for a later Takt, and must not be taken for damaged.
  attempt([&] { read_body(bytes, save); },
          [&] { trouble = {SaveCode::cannot_load, message_of(std::current_exception())}; });
  return trouble;
}

std::string Save::encode() const {
  const bool too_long = progress && frame() - replay.inputs.first_frame() > save_file::worth_replaying;
  std::string bytes = too_long ? std::string{} : encoded(*this);
  if (too_long || (progress && bytes.size() > save_envelope.size_limit))
    bytes = encoded(without_input(*this));
  if (bytes.size() > save_envelope.size_limit) {
    detail::fail("Cannot save: a save may take " + std::to_string(save_envelope.size_limit) +
                 " bytes. A game that is played for so long needs checkpoints, or Game::progress.");
  }
  return bytes;
}

Save Save::decode(std::string_view bytes, std::string_view source) {
  Save save;
  if (const detail::Trouble trouble = save_file::decode(bytes, save))
    detail::fail(std::string{source} + ": " + trouble.detail);
  return save;
}

}  // namespace takt
