#include "saves/save_folder.hpp"

#include <algorithm>
#include <cassert>
#include <chrono>
#include <system_error>

#include "base/exceptions.hpp"
#include "base/packing.hpp"
#include "saves/disk.hpp"
#include "saves/retention.hpp"

namespace takt::detail {
namespace {

using Depth = SaveFiles::Depth;

SlotEntry entry_of(const SaveFile& file, int number, bool has_previous) {
  return {number,       file.summary.name, file.summary.seconds_played(), file.summary.date,
          has_previous, file.trouble.code};
}

bool is_own(const Claim& claim, const SaveFile& file) {
  return file.good() && claim.owns(file.summary.lineage);
}

// A list reads only summaries, so the save that was seen in the slot may have turned out to be damaged.
bool may_take(const Claim& claim, const SlotFiles& slot) {
  if (claim.aside_only) return false;
  if (claim.displaces_any || !slot.current().good() || is_own(claim, slot.current())) return true;
  return claim.displaces != 0 && (claim.displaces == slot.current().summary.lineage.id ||
                                  claim.displaces == slot.newest.summary.lineage.id);
}

}  // namespace

// A kill may leave a save both in the slot and aside, and it is shown once.
SaveFolder::Contents SaveFolder::list() {
  Contents contents;
  for (const int number : files_.used_slots()) {
    const SlotFiles slot = files_.slot(number, Depth::summary);
    if (slot.current().missing()) continue;
    contents.slots.push_back(entry_of(slot.current(), number, slot.previous.good()));
    if (number == SaveSlot::autosave) contents.autosave = slot.current().summary.lineage.id;
  }
  for (const AsideFile& file : files_.aside())
    if (!file.good() || file.summary.lineage.id != contents.autosave)
      contents.aside.push_back(entry_of(file, file.number, false));
  static_cast<void>(read_bests(contents.bests));  // the next score to be stored finds what is wrong
  return contents;
}

Trouble SaveFolder::read(SaveProtocol::Verb verb, int number, Save& save) {
  const auto decode = [&](const SaveFile& file) {
    return file.good() ? save_file::decode(file.bytes, save) : file.trouble;
  };
  if (verb == SaveProtocol::Verb::load_aside) {
    for (const AsideFile& file : files_.aside())
      if (file.number == number) return decode(files_.examine(file.path, Depth::whole));
    return {SaveCode::missing};
  }
  const SlotFiles slot = files_.slot(number, Depth::whole);
  if (verb == SaveProtocol::Verb::load_previous) return decode(slot.previous);
  Trouble trouble = decode(slot.current());
  save.newest_lost = &slot.current() == &slot.previous;
  return trouble;
}

std::vector<Checkpoint> SaveFolder::checkpoints_of_first_format() {
  std::vector<Checkpoint> checkpoints;
  for (const int number : files_.used_slots()) {
    const SlotFiles slot = files_.slot(number, Depth::summary);
    for (const SaveFile* file : {&slot.previous, &slot.newest})
      if (auto head = file->first_format ? save_file::outline_of_first_format(file->path) : std::nullopt;
          head && head->replay.header.start)
        checkpoints.push_back(std::move(*head->replay.header.start));
  }
  return checkpoints;
}

Trouble SaveFolder::probe() const {
  if (Trouble trouble = files_.make_folder()) return trouble;
  std::error_code error;
  const Draft draft{files_.folder() / "probe", std::string(save_file::Summary::size_limit, 'x'), error};
  return write_trouble(files_.folder(), error);
}

Trouble SaveFolder::store(const Bundle& bundle) {
  for (const Bundle::Entry& entry : bundle.entries) {
    if (Trouble trouble = entry.slot > SaveSlot::autosave
                              ? files_.write(files_.slot(entry.slot, Depth::whole), entry.save)
                              : autosave(entry.claim, entry.save))
      return trouble;
  }
  return bundle.bests.empty() ? Trouble{} : merge_bests(bundle.bests);
}

// Each save is in its new place before any is removed.
Trouble SaveFolder::autosave(const Claim& claim, std::string_view bytes) {
  const SlotFiles slot = files_.slot(SaveSlot::autosave, Depth::whole);
  const bool takes = !slot.foreign() && may_take(claim, slot);
  if (takes && slot.current().good() && !is_own(claim, slot.current())) {
    if (Trouble trouble = set_aside(slot.current(), false)) return trouble;
  }
  if (Trouble trouble = takes ? files_.write(slot, bytes) : files_.write_aside(bytes, false)) return trouble;
  remove_aside(claim, !takes);
  if (!takes && claim.writer != 0) news_.push_back(SaveCode::went_aside);
  return {};
}

bool SaveFolder::is_aside(std::uint64_t id) {
  return std::ranges::any_of(files_.aside(), [&](const AsideFile& file) {
    return file.summary.lineage.id == id && files_.examine(file.path, Depth::whole).good();
  });
}

Trouble SaveFolder::set_aside(const SaveFile& file, bool imported) {
  assert(file.good() && !file.bytes.empty());
  return is_aside(file.summary.lineage.id) ? Trouble{} : files_.write_aside(file.bytes, imported);
}

// A file that cannot be removed is one too many, which does no harm.
void SaveFolder::remove_aside(const Claim& claim, bool spares_latest) {
  std::vector<AsideFile> aside = files_.aside();
  std::error_code ignored;
  const int latest = aside.empty() ? 0 : aside.front().number;
  std::erase_if(aside, [&](const AsideFile& file) {
    return is_own(claim, file) && (!spares_latest || file.number != latest) && remove(file.path, ignored);
  });
  for (const AsideFile* file : surplus_of(aside)) remove(file->path, ignored);
}

Trouble SaveFolder::erase(int number, const Claim* claim) {
  const SlotFiles slot = files_.slot(number, Depth::whole);
  if (!claim) return files_.erase(slot);
  if (!slot.foreign() && may_take(*claim, slot)) {
    if (slot.current().good() && !is_own(*claim, slot.current())) {
      if (Trouble trouble = set_aside(slot.current(), false)) return trouble;
    }
    if (Trouble trouble = files_.erase(slot)) return trouble;
  }
  remove_aside(*claim, false);
  return {};
}

Trouble SaveFolder::read_bests(Bests& bests) const {
  std::string bytes;
  Trouble trouble = read_sealed(files_.folder() / "bests", bests_envelope, bytes);
  if (trouble) return trouble;
  attempt(
      [&] {
        Unpacker unpack{Envelope::body_of(bytes), "its contents are malformed."};
        if (unpack.next<std::string>() == files_.game()) {
          bests = Bests{unpack.rest()};
        } else {
          trouble = {SaveCode::other_game, "it is of another game."};
        }
      },
      [&] { trouble = {SaveCode::damaged, message_of(std::current_exception())}; });
  return trouble;
}

Trouble SaveFolder::merge_bests(const Bests& offered) {
  const std::filesystem::path file = files_.folder() / "bests";
  Bests stored;
  if (const Trouble trouble = read_bests(stored); trouble.code == SaveCode::damaged) {
    if (Trouble unmoved = retire(file)) return unmoved;
    news_.push_back(SaveCode::bests_damaged);
  } else if (trouble && trouble.code != SaveCode::missing) {
    return {trouble.code, "bests: " + trouble.detail + " It is not saved over."};
  }
  Bests merged = stored;
  merged.merge(offered);
  if (merged == stored) return {};
  std::string body{as_text(Packer{}(files_.game()).bytes)};
  return write_trouble(file,
                       try_replace_file(file, bests_envelope.sealed(body.append(as_text(merged.packed())))));
}

// The names sort in the order of parking, whatever the clock does.
Trouble SaveFolder::park(const Bundle& bundle) const {
  if (Trouble trouble = files_.make_folder()) return trouble;
  const std::vector<std::filesystem::path> parked = files_.named("parked-");
  std::uint64_t turn = 1'000'000'000;
  if (!parked.empty())
    turn = std::strtoull(parked.back().filename().string().substr(7).c_str(), nullptr, 10) + 1;
  const std::filesystem::path file = files_.folder() / ("parked-" + std::to_string(turn) + "-" +
                                                        std::to_string(save_file::random_id()) + ".saves");
  return write_trouble(file, try_replace_file(file, bundle.encode()));
}

Trouble SaveFolder::settle() {
  std::error_code ignored;
  const auto stale = std::filesystem::file_time_type::clock::now() - std::chrono::hours{1};
  for (const std::filesystem::path& file : files_.named(""))
    if (file.extension() == Draft::extension && last_write_time(file, ignored) < stale) remove(file, ignored);

  for (const std::filesystem::path& file : files_.named("parked-")) {
    if (file.extension() != ".saves") continue;
    std::string bytes;
    Bundle bundle{files_.game()};
    Trouble trouble = read_sealed(file, bundle_envelope, bytes);
    if (!trouble) trouble = bundle.decode(bytes);
    if (trouble.code == SaveCode::damaged) static_cast<void>(retire(file));
    if (trouble) continue;

    // A later save must not overtake one that waits for room. One that waits for a foreign file holds up
    // none.
    trouble = store(bundle);
    if (trouble.code == SaveCode::newer || trouble.code == SaveCode::other_game) continue;
    if (std::error_code error; !trouble && !remove(file, error)) trouble = write_trouble(file, error);
    if (trouble) return trouble;
  }
  return {};
}

Bundle SaveFolder::export_all() {
  constexpr auto whole = SaveFiles::Depth::whole;
  Bundle bundle{files_.game(), list().bests};
  std::vector<AsideFile> aside = files_.aside();
  std::ranges::reverse(aside);
  for (const AsideFile& each : aside)
    if (SaveFile file = files_.examine(each.path, whole); file.good())
      bundle.entries.push_back({.save = std::move(file.bytes)});
  for (const int number : files_.used_slots())
    if (const SlotFiles slot = files_.slot(number, whole); slot.current().good())
      bundle.entries.push_back({.slot = number, .save = slot.current().bytes});
  return bundle;
}

Trouble SaveFolder::import(std::string_view bytes) {
  Bundle bundle{files_.game()};
  if (bytes.starts_with(save_envelope.magic)) {
    bundle.entries.push_back({.slot = SaveSlot::autosave, .save = std::string{bytes}});
  } else if (Trouble trouble = bundle.decode(bytes)) {
    return trouble;
  }
  for (Bundle::Entry& entry : bundle.entries) {
    Save save;
    if (Trouble trouble = save_file::decode(entry.save, save)) return trouble;
    if (Trouble trouble = save_file::Summary::of(save).misfit(files_.game(), files_.game_version()))
      return trouble;
    entry.claim.origin = save.lineage.id;
    if (std::exchange(save.lineage.writer, 0) != 0) entry.save = save.encode();  // it may still be running
  }
  if (files_.aside().size() + bundle.entries.size() > SaveProtocol::aside_limit)
    return {SaveCode::disk_full,
            "at most " + std::to_string(SaveProtocol::aside_limit) + " saves can be aside."};

  for (const Bundle::Entry& entry : bundle.entries)
    if (Trouble trouble = import_entry(entry)) return trouble;
  return bundle.bests.empty() ? Trouble{} : merge_bests(bundle.bests);
}

Trouble SaveFolder::import_entry(const Bundle::Entry& entry) {
  const std::uint64_t id = entry.claim.origin;
  const SlotFiles slot = files_.slot(std::max(entry.slot, SaveSlot::autosave), SaveFiles::Depth::whole);
  const SaveFile& current = slot.current();
  if (current.good() && current.summary.lineage.id == id) return {};
  if (entry.slot == Bundle::Entry::aside || slot.foreign())
    return is_aside(id) ? Trouble{} : files_.write_aside(entry.save, true);
  if (Trouble trouble = current.good() ? set_aside(current, true) : Trouble{}) return trouble;
  return files_.write(slot, entry.save);
}

}  // namespace takt::detail
