#include "scenes/save_protocol.hpp"

#include <utility>

#include "base/packing.hpp"
#include "takt/simulation.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {
namespace {

// A replay of version 2 has only the first three, and none of the codes.
enum class News : std::uint8_t { slots, answer, arrival, listing, bests, listing_and_bests };

Unpacker news_reader(std::span<const std::byte> bytes) {
  return {bytes, "What is recorded about the save slots is damaged."};
}

void read_slot(Unpacker& unpack, News kind, SaveSlot& slot) {
  double played = 0;
  std::int64_t date = 0;
  unpack(slot.number, slot.name, played, date, slot.has_previous, slot.problem);
  slot.played = Seconds{played};
  slot.date = std::chrono::sys_seconds{std::chrono::seconds{date}};
  if (!slot.problem.empty()) slot.code = SaveCode::cannot_load;
  if (kind == News::listing) unpack(slot.code);
}

}  // namespace

Delivery SaveProtocol::listing(std::span<const SlotEntry> slots, std::span<const SlotEntry> aside,
                               const Trouble& failure) {
  Packer pack;
  pack(News::listing, failure.cause(), failure.code, slots.size());
  for (const std::span<const SlotEntry> list : {slots, aside.first(std::min(aside.size(), aside_limit))}) {
    for (const SlotEntry& each : list)
      pack(each.number, each.name, each.seconds_played, each.date, each.has_previous, words_for(each.code),
           each.code);
  }
  return {ticket, false, std::move(pack.bytes)};
}

Delivery SaveProtocol::bests(std::span<const std::byte> packed) {
  return {ticket, false, Packer{}(News::bests, packed).bytes};
}

Delivery SaveProtocol::answer(std::uint64_t call, const Trouble& failure) {
  return {ticket, false, Packer{}(News::answer, call, failure.cause(), failure.code).bytes};
}

Delivery SaveProtocol::arrival(const LoadReport& report, bool leaves_menus) {
  return {ticket, false,
          Packer{}(News::arrival, report.game_version, report.frames_lost, report.newest_lost, leaves_menus,
                   report.from_progress, report.unproven, WorldOptions{}.rules)
              .bytes};
}

Playthrough::Place SaveProtocol::place_of(const Simulation& simulation) {
  return Playthrough::place_of(*simulation.director_);
}

Builder& SaveProtocol::builder_of(const Simulation& simulation) noexcept { return *simulation.builder_; }

void SaveProtocol::read_listing(Saves& saves, std::span<const std::byte> listing) {
  vector<SaveSlot> slots;
  vector<SaveSlot> aside;
  string failure;
  SaveCode code = SaveCode::none;
  std::size_t slot_count = SaveSlot::count;
  Unpacker unpack = news_reader(listing);
  const News kind = listing.empty() ? News::slots : unpack.next<News>();
  unpack.require(kind == News::slots || kind == News::listing);
  if (!listing.empty()) unpack(failure);
  if (!failure.empty()) code = SaveCode::cannot_write;
  if (kind == News::listing) unpack(code, slot_count);
  while (!unpack.rest().empty()) {
    unpack.require(slot_count <= SaveSlot::count && aside.size() < aside_limit);
    read_slot(unpack, kind, (slots.size() < slot_count ? slots : aside).emplace_back());
  }
  saves.listing_.assign(listing.begin(), listing.end());
  saves.slots_ = std::move(slots);
  saves.aside_ = std::move(aside);
  saves.sets_aside_ = kind == News::listing;
  saves.failure_ = std::move(failure);
  saves.failure_code_ = code;
}

void SaveProtocol::read_bests(Saves& saves, std::span<const std::byte> packed) {
  const Bests bests{packed};
  saves.bests_.clear();
  for (const auto& [name, entry] : bests.entries())
    saves.bests_.emplace(string{name}, Score{entry.number, string{entry.text}});
  saves.packed_bests_.assign(packed.begin(), packed.end());
}

void SaveProtocol::read_answer(Saves& saves, std::span<const std::byte> fields) {
  Unpacker unpack = news_reader(fields);
  const auto id = unpack.next<std::uint64_t>();
  SaveResult result{.cause = unpack.next<string>()};
  if (!result.cause.empty()) {
    result.outcome = SaveResult::Outcome::failed;
    result.code = unpack.rest().empty() ? SaveCode::cannot_write : unpack.next<SaveCode>();
  }
  Call* call = saves.calls_.front();
  while (call && call->id != id) call = List<Call>::next(*call);
  if (!call) return;
  call->result = std::move(result);
  call->unlink();
}

bool SaveProtocol::read_arrival(Saves& saves, std::span<const std::byte> fields) {
  Unpacker unpack = news_reader(fields);
  LoadReport& report = saves.loaded_.emplace();
  bool leaves_menus = false;
  unpack(report.game_version, report.frames_lost, report.newest_lost, leaves_menus);
  if (!unpack.rest().empty()) {
    unpack(report.from_progress, report.unproven, saves.next_rules_.emplace());
    unpack.require(saves.next_rules_ >= Rules::version_1 && saves.next_rules_ <= WorldOptions{}.rules);
  }
  while (Call* call = saves.calls_.pop()) call->result.outcome = SaveResult::Outcome::loaded;
  read_listing(saves, {});  // the slots were those of the run that saved
  return leaves_menus;
}

bool SaveProtocol::tell(Saves& saves, Scope& root, Deliveries deliveries) {
  saves.loaded_.reset();
  saves.offered_.clear();
  bool leaves_menus = false;
  for (const Delivery& delivery : deliveries) {
    if (delivery.ticket != ticket) continue;
    const Context context{node_of(root)};
    Unpacker unpack = news_reader(delivery.bytes);
    switch (unpack.next<News>()) {
      case News::answer: read_answer(saves, unpack.rest()); break;
      case News::arrival: leaves_menus = read_arrival(saves, unpack.rest()); break;
      case News::bests: read_bests(saves, unpack.next<std::vector<std::byte>>()); break;
      default: read_listing(saves, delivery.bytes);
    }
  }
  return leaves_menus;
}

std::vector<std::byte> SaveProtocol::carried(const Saves& saves) {
  if (saves.bests_.empty()) return {saves.listing_.begin(), saves.listing_.end()};
  return Packer{}(News::listing_and_bests, saves.listing_, saves.packed_bests_).bytes;
}

void SaveProtocol::restart(Saves& saves, std::span<const std::byte> carried) {
  saves.reached_.reset();
  saves.next_rules_.reset();
  saves.loaded_.reset();
  saves.call_count_ = 0;
  saves.autosave_name_.clear();

  std::vector<std::byte> listing{carried.begin(), carried.end()};
  std::vector<std::byte> bests;
  Unpacker unpack = news_reader(carried);
  if (!carried.empty() && unpack.next<News>() == News::listing_and_bests) unpack(listing, bests);
  read_listing(saves, listing);
  read_bests(saves, bests);
}

}  // namespace takt::detail
