// The part of a `SaveFolder` that lets a player take saves to another browser or machine.

#include <algorithm>
#include <utility>

#include "saves/save_folder.hpp"

namespace takt::detail {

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
  if (files_.aside().size() + bundle.entries.size() > SaveDesk::aside_limit)
    return {SaveCode::disk_full, "at most " + std::to_string(SaveDesk::aside_limit) + " saves can be aside."};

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
