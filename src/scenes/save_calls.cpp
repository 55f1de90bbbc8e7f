#include "takt/save_calls.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "scenes/save_protocol.hpp"
#include "takt/detail/base/mix.hpp"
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
  detail::check_checkpoint_size(value.size());
  reached_.emplace(value.begin(), value.end());
}

const SaveSlot* Saves::slot(int number) const noexcept {
  const auto found = std::ranges::find(slots_, number, &SaveSlot::number);
  return found == slots_.end() ? nullptr : &*found;
}

void Saves::name_autosaves(std::string_view name) {
  detail::check_writable(*detail::current_node("Saves::name_autosaves()").runtime, "Naming the autosaves");
  autosave_name_ = detail::cut_to_fit(name);
}

Task<SaveResult> Saves::save(int slot, std::string_view name) {
  return call(Verb::save, slot, string{detail::cut_to_fit(name)});
}
Task<SaveResult> Saves::load(int slot) { return call(Verb::load, slot, {}); }
Task<SaveResult> Saves::load_previous(int slot) { return call(Verb::load_previous, slot, {}); }
Task<SaveResult> Saves::load_aside(int number) { return call(Verb::load_aside, number, {}); }
Task<SaveResult> Saves::erase(int slot) { return call(Verb::erase, slot, {}); }

Task<SaveResult> Saves::call(Verb verb, int slot, string name) {
  if (verb != Verb::load_aside && (slot < 0 || slot >= SaveSlot::count)) {
    detail::fail("A slot's number is from 0 to " + std::to_string(SaveSlot::count - 1) +
                 ". For a save that is aside, call load_aside().");
  }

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
    open.result = {SaveResult::Outcome::failed, string{words_for(SaveCode::no_slots)}, SaveCode::no_slots};
  }
  co_return std::move(open.result);
}

const Score* Saves::best(const Best& best) const {
  const auto found = bests_.find(best.name);
  return found == bests_.end() ? nullptr : &found->second;
}

void Saves::offer(const Best& best, double number, std::string_view text) {
  detail::check_writable(*detail::current_node("Saves::offer()").runtime, "Offering a score");
  const Score* known = this->best(best);
  if (known && (detail::is_worse(best.is, number, known->number) ||
                (number == known->number && detail::cut_to_fit(text) == known->text)))
    return;
  detail::Bests all{packed_bests_};
  detail::Bests offered{offered_};
  all.offer(best, number, text);
  offered.offer(best, number, text);
  const std::vector<std::byte> packed = offered.packed();
  offered_.assign(packed.begin(), packed.end());
  detail::SaveProtocol::read_bests(*this, all.packed());
}

void detail::check_checkpoint_size(std::size_t size) {
  if (size <= Checkpoint::size_limit) return;
  fail("A checkpoint's value may take " + std::to_string(Checkpoint::size_limit) +
       " bytes, and this one takes " + std::to_string(size) + ".");
}

}  // namespace takt
