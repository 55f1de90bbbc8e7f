#include "takt/saves/save.hpp"

#include <algorithm>
#include <cstdio>
#include <sstream>
#include <utility>

#include "exceptions.hpp"
#include "replay/format.hpp"
#include "saves/save_file.hpp"
#include "scenes/packing.hpp"
#include "takt/detail/text.hpp"
#include "takt/session.hpp"
#include "takt/simulation.hpp"
#include "tasks/runtime.hpp"

namespace takt {
namespace save_file = detail::save_file;
namespace {

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
  std::uint32_t word = 0;
  for (unsigned i = 0; i < 4; ++i)
    word |= std::uint32_t{static_cast<unsigned char>(bytes[offset + i])} << (8 * i);
  return word;
}

void put_word(std::string& out, std::uint32_t word) {
  for (unsigned i = 0; i < 4; ++i) out += static_cast<char>((word >> (8 * i)) & 0xffU);
}

// The words of the head.
constexpr std::size_t version_at = 8;
constexpr std::size_t size_at = 12;
constexpr std::size_t body_crc_at = 16;
constexpr std::size_t head_crc_at = 20;

// Why the bytes are not as they were written, or nothing.
std::string damage_of(std::string_view bytes) {
  using detail::format::crc32;
  if (bytes.empty()) return "the file is empty, so it is no Takt save.";
  if (bytes.find_first_not_of('\0') == std::string_view::npos) return "the save is damaged: it is all zeros.";
  if (bytes.starts_with(detail::format::magic)) return "this is a replay, not a save.";
  if (!save_file::magic.starts_with(bytes.substr(0, save_file::magic.size())))
    return "this is not a Takt save.";
  if (bytes.size() < save_file::head_size) return "the save is cut off within its head.";
  if (crc32(bytes.substr(0, head_crc_at)) != word_at(bytes, head_crc_at))
    return "the save is damaged: its head fails its CRC.";
  if (word_at(bytes, version_at) > save_file::version) return {};

  const std::string_view body = bytes.substr(save_file::head_size);
  if (body.size() < word_at(bytes, size_at)) {
    return "the save is cut off: " + std::to_string(word_at(bytes, size_at) - body.size()) +
           " bytes are missing.";
  }
  if (body.size() > word_at(bytes, size_at)) return "the save is damaged: more follows its end.";
  if (crc32(body) != word_at(bytes, body_crc_at)) return "the save is damaged: it fails its CRC.";
  return {};
}

// Which limit the save is past, or nothing.
std::string excess_of(const Save& save) {
  const Replay& replay = save.replay;
  if (save.name.size() > SaveSlot::name_limit)
    return "a save's name may take " + std::to_string(SaveSlot::name_limit) + " bytes.";
  if (save.frame() - replay.inputs.first_frame() > save_file::frame_limit) {
    return "a save holds at most " + std::to_string(save_file::frame_limit) +
           " frames since its checkpoint. A game that is played for longer needs checkpoints.";
  }
  std::int64_t checked = replay.inputs.first_frame();
  for (const auto& [frame, checksum] : replay.checksums)
    if (frame - checked <= save_file::unchecked_limit) checked = frame;
  if (save.frame() - checked > save_file::unchecked_limit)
    return "a save needs a checksum at least every " + std::to_string(save_file::unchecked_limit) +
           " frames.";
  return {};
}

struct UnwatchedWarning {
  static constexpr std::string_view key = "warning of an unwatched save";
  bool given = false;
};

Save save_with(const Simulation& simulation, Replay replay) {
  if (const std::int64_t frame = simulation.world().frame(); replay.inputs.last_frame() != frame) {
    detail::fail("Cannot save: the game is in frame " + std::to_string(frame) +
                 ", and its input is recorded only up to frame " +
                 std::to_string(replay.inputs.last_frame()) +
                 ". Step it through its Session, not through the Simulation or the World.");
  }
  const bool watched = save_file::is_watched(simulation);
  if (!watched &&
      !std::exchange(detail::runtime_of(simulation.world()).layers.get<UnwatchedWarning>().given, true)) {
    std::fputs(
        "takt: This game is saved with no watch, so loading cannot tell whether it has come to the same "
        "state, and another version of the game will not trust the save. Watch its state with takt::watch.\n",
        stderr);
  }
  return {.replay = std::move(replay),
          .checksum = simulation.checksum(),
          .watched = watched,
          .date = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now())};
}

}  // namespace

std::string save_file::sealed(std::string_view body) {
  std::string bytes{magic};
  put_word(bytes, version);
  put_word(bytes, static_cast<std::uint32_t>(body.size()));
  put_word(bytes, format::crc32(body));
  put_word(bytes, format::crc32(bytes));
  return bytes.append(body);
}

bool save_file::is_intact(std::string_view bytes) { return damage_of(bytes).empty(); }

std::string save_file::misfit(const Save& save, std::string_view game, std::uint32_t game_version) {
  const ReplayHeader& header = save.replay.header;
  if (header.game != game)
    return "the save is of the game " + in_quotes(header.game) + ", and this is " + in_quotes(game) + ".";
  if (header.game_version <= game_version) return {};
  return "the save is of the newer version " + std::to_string(header.game_version) +
         " of the game, and this is version " + std::to_string(game_version) +
         ". Update the game to load it.";
}

bool save_file::is_watched(const Simulation& simulation) {
  const WatchList& watches = runtime_of(simulation.world()).state->watches;
  return std::any_of(watches.begin(), watches.end(),
                     [](const WatchEntry& watch) { return watch.reader.watched == Watched::everywhere; });
}

Save Save::of(const Session& session) {
  return save_with(session.simulation(), session.recording_since_checkpoint());
}

Save Save::of(const Simulation& simulation, const Replay& recording) {
  const std::int64_t first = simulation.checkpoint_frame();
  const std::int64_t last = simulation.world().frame();
  Replay replay{recording.header,
                InputLog<Input>{first},
                {recording.checksums.lower_bound(first), recording.checksums.upper_bound(last)}};
  replay.header.game_version = simulation.game().version;
  replay.header.start = simulation.checkpoint();
  replay.inputs.append(recording.inputs, last);
  return save_with(simulation, std::move(replay));
}

std::string Save::encode() const {
  if (const std::string excess = excess_of(*this); !excess.empty()) detail::fail("Cannot save: " + excess);
  const std::int64_t seconds = date.time_since_epoch().count();
  std::ostringstream body;
  body << detail::as_text(detail::Packer{}(checksum, watched, leaves_menus, seconds, name).bytes);
  replay.write(body, "save");
  std::string bytes = save_file::sealed(std::move(body).str());
  if (bytes.size() > save_file::size_limit)
    detail::fail("Cannot save: a save may take " + std::to_string(save_file::size_limit) + " bytes.");
  return bytes;
}

Save Save::decode(std::string_view bytes, std::string_view source) {
  const std::string prefix = std::string{source} + ": ";
  if (bytes.size() > save_file::size_limit)
    detail::fail(prefix + "larger than the limit of " + std::to_string(save_file::size_limit) + " bytes.");
  if (const std::string damage = damage_of(bytes); !damage.empty()) detail::fail(prefix + damage);
  if (const std::uint32_t version = word_at(bytes, version_at); version != save_file::version) {
    detail::fail(prefix + "the save is of format version " + std::to_string(version) +
                 ", and this program reads version " + std::to_string(save_file::version) +
                 ". Load it with a newer build.");
  }

  Save save;
  std::int64_t seconds = 0;
  detail::Unpacker unpack{std::as_bytes(std::span{bytes}).subspan(save_file::head_size),
                          prefix + "the save is damaged: its contents are malformed."};
  unpack(save.checksum, save.watched, save.leaves_menus, seconds, save.name);
  save.date = std::chrono::sys_seconds{std::chrono::seconds{seconds}};
  std::istringstream rest{std::string{detail::as_text(unpack.rest())}};
  save.replay = detail::format::read(rest, source, save_file::frame_limit);
  unpack.require(!save.replay.cut_off);
  if (const std::string excess = excess_of(save); !excess.empty()) detail::fail(prefix + excess);
  return save;
}

Save Save::load(const std::filesystem::path& file) {
  return decode(detail::read_file(file, save_file::size_limit), file.string());
}

void detail::check_save_target(const std::filesystem::path& file, std::string_view game,
                               std::uint32_t version) {
  std::string obstacle;
  std::error_code error;
  if (exists(file, error) && !is_regular_file(file, error)) {
    obstacle = file.string() + ": this is not a plain file.";
  } else if (exists(file, error) && !is_empty(file, error)) {
    detail::attempt(
        [&] {
          const std::string cause = save_file::misfit(Save::load(file), game, version);
          if (!cause.empty()) obstacle = file.string() + ": " + cause;
        },
        [&] { obstacle = detail::message_of(std::current_exception()); });
  }
  if (!obstacle.empty()) detail::fail(obstacle + " It is left as it is: save under another name.");
}

void Save::save(const std::filesystem::path& file) const {
  detail::check_save_target(file, replay.header.game, replay.header.game_version);
  detail::replace_file(file, encode());
}

}  // namespace takt
