#include "takt/save_calls.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "scenes/packing.hpp"
#include "scenes/save_desk.hpp"
#include "takt/detail/mix.hpp"
#include "takt/simulation.hpp"
#include "takt/waits.hpp"
#include "tasks/runtime.hpp"

namespace takt {

void Saves::checkpoint(std::span<const std::byte> value) {
  detail::check_writable(*detail::current_node("Saves::checkpoint()").runtime, "Reaching a checkpoint");
  if (!resumable_)
    detail::fail("A checkpoint rebuilds the game with Game::resume, and this game has none. Give it one.");
  if (rebuilding_) {
    detail::fail(
        "A checkpoint was reached while the game was being rebuilt from one, which would never end. Reach it "
        "where the scene before ends, not in enter() or leave().");
  }
  if (value.size() > Checkpoint::size_limit) {
    detail::fail("A checkpoint's value may take " + std::to_string(Checkpoint::size_limit) +
                 " bytes, and this one takes " + std::to_string(value.size()) + ".");
  }
  reached_.emplace(value.begin(), value.end());
}

const SaveSlot* Saves::slot(int number) const noexcept {
  const auto found = std::ranges::find(slots_, number, &SaveSlot::number);
  return found == slots_.end() ? nullptr : &*found;
}

Task<SaveResult> Saves::save(int slot, std::string_view name) { return call(Verb::save, slot, string{name}); }
Task<SaveResult> Saves::load(int slot) { return call(Verb::load, slot, {}); }
Task<SaveResult> Saves::load_previous(int slot) { return call(Verb::load_previous, slot, {}); }
Task<SaveResult> Saves::erase(int slot) { return call(Verb::erase, slot, {}); }

Task<SaveResult> Saves::call(Verb verb, int slot, string name) {
  if (slot < 0 || slot >= SaveSlot::count)
    detail::fail("A slot's number is from 0 to " + std::to_string(SaveSlot::count - 1) + ".");
  if (name.size() > SaveSlot::name_limit)
    detail::fail("A slot's name may take " + std::to_string(SaveSlot::name_limit) + " bytes.");

  Call open;
  if (available()) {
    open.verb = verb;
    open.slot = slot;
    open.name = std::move(name);
    open.frame = detail::running_runtime().state->scheduler.frame();
    open.id = detail::mixed(detail::mixed(0, static_cast<std::uint64_t>(open.frame)), ++call_count_);
    calls_.push(open);
    while (open.linked()) co_await next_frame();
  } else {
    open.result = {SaveResult::Outcome::failed,
                   "This run of the game keeps no saves. A network game or a headless run cannot save to a "
                   "slot or load one, and any other needs a SaveStore to step it."};
  }
  co_return std::move(open.result);
}

namespace detail {
namespace {

enum class News : std::uint8_t { listing, answer, arrival };

Unpacker news_reader(std::span<const std::byte> bytes) {
  return {bytes, "What is recorded about the save slots is damaged."};
}

}  // namespace

Delivery SaveDesk::listing(std::span<const SlotEntry> slots, std::string_view failure) {
  Packer pack;
  pack(News::listing, failure);
  for (const SlotEntry& slot : slots)
    pack(slot.number, slot.name, slot.seconds_played, slot.date, slot.has_previous, slot.problem);
  return {ticket, false, std::move(pack.bytes)};
}

Delivery SaveDesk::answer(std::uint64_t call, std::string_view failure) {
  return {ticket, false, Packer{}(News::answer, call, failure).bytes};
}

Delivery SaveDesk::arrival(const LoadReport& report, bool leaves_menus) {
  return {ticket, false,
          Packer{}(News::arrival, report.game_version, report.frames_lost, report.newest_lost, leaves_menus)
              .bytes};
}

const Director& SaveDesk::director_of(const Simulation& simulation) noexcept { return *simulation.director_; }

void SaveDesk::read_listing(Saves& saves, std::span<const std::byte> listing) {
  vector<SaveSlot> slots;
  string failure;
  Unpacker unpack = news_reader(listing);
  if (!listing.empty()) {
    unpack.require(unpack.next<News>() == News::listing);
    unpack(failure);
  }
  while (!unpack.rest().empty()) {
    unpack.require(std::ssize(slots) < SaveSlot::count);
    SaveSlot& slot = slots.emplace_back();
    double played = 0;
    std::int64_t date = 0;
    unpack(slot.number, slot.name, played, date, slot.has_previous, slot.problem);
    slot.played = Seconds{played};
    slot.date = std::chrono::sys_seconds{std::chrono::seconds{date}};
  }
  saves.listing_.assign(listing.begin(), listing.end());
  saves.slots_ = std::move(slots);
  saves.failure_ = std::move(failure);
}

bool SaveDesk::tell(Saves& saves, Scope& root, Deliveries deliveries) {
  saves.loaded_.reset();
  bool leaves_menus = false;
  for (const Delivery& delivery : deliveries) {
    if (delivery.ticket != ticket) continue;
    const Context context{node_of(root)};
    Unpacker unpack = news_reader(delivery.bytes);
    const auto kind = unpack.next<News>();
    if (kind == News::answer) {
      const auto id = unpack.next<std::uint64_t>();
      const auto failure = unpack.next<string>();
      Call* call = saves.calls_.front();
      while (call && call->id != id) call = List<Call>::next(*call);
      if (!call) continue;
      call->result = {failure.empty() ? SaveResult::Outcome::done : SaveResult::Outcome::failed, failure};
      call->unlink();
    } else if (kind == News::arrival) {
      LoadReport& report = saves.loaded_.emplace();
      unpack(report.game_version, report.frames_lost, report.newest_lost, leaves_menus);
      while (Call* call = saves.calls_.pop()) call->result.outcome = SaveResult::Outcome::loaded;
      read_listing(saves, {});  // the slots were those of the run that saved
    } else {
      read_listing(saves, delivery.bytes);
    }
  }
  return leaves_menus;
}

void SaveDesk::restart(Saves& saves, std::span<const std::byte> listing) {
  saves.reached_.reset();
  saves.loaded_.reset();
  saves.call_count_ = 0;
  read_listing(saves, listing);
}

}  // namespace detail
}  // namespace takt
