#include "scenes/builder.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "base/exceptions.hpp"
#include "base/packing.hpp"
#include "scenes/save_protocol.hpp"
#include "scopes/rules_outside.hpp"
#include "scopes/scope_tree.hpp"
#include "takt/defer.hpp"
#include "takt/detail/base/mix.hpp"
#include "takt/detail/scenes/together_protocol.hpp"
#include "takt/simulation.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {
namespace {

// The fields that `Input::repeated` keeps.
template <class Codec>
void lasting_fields(Codec& codec, Input& input) {
  static_assert(sizeof(SeatInput) == 96, "If the new field lasts from frame to frame, store it here.");
  for (SeatInput& seat : input.seats) {
    codec(seat.held, seat.absent, seat.mouse.x, seat.mouse.y);
    for (std::int16_t& axis : seat.axes) codec(axis);
    for (std::int16_t& setting : seat.settings) codec(setting);
  }
}

template <class Codec, class Layer>
void layer_fields(Codec& codec, Layer& layer) {
  codec(layer.id, layer.start, layer.wanted, layer.from, layer.to, layer.fade_start, layer.fade_end);
}

}  // namespace

void Builder::build() {
  director_ = node_of(simulation_.world_).objects.front();
  if (simulation_.game_.progress && !simulation_.game_.resume)
    fail("Game::progress gives a value for Game::resume to start from, and this game has none. Give it one.");
  if (simulation_.game_.resume) {
    SaveProtocol::allow_checkpoints(simulation_.director_->services.saves);
    TogetherProtocol::allow_checkpoints(simulation_.director_->services.together);
  }
  set_up(nullptr);
  enter();
}

void Builder::set_up(const Checkpoint* checkpoint) {
  World& world = simulation_.world_;
  ScopeNode& root = node_of(world);
  older_ = root.objects.front() == director_ ? List<Object>::next(*director_) : root.objects.front();
  watches_after_ = root.runtime->listing.next_serial();
  const auto mark = defer([&] {
    newest_ = root.objects.front();
    watches_until_ = root.runtime->listing.next_serial();
  });

  Context logic{root, "Game::start"};
  simulation_.director_->services.shared = world.make<Owned<>>(sharing_.make_shared(world)).get();
  root.objects.push(*director_);  // so that the scenes go before their shared state
  logic.called = true;
  if (simulation_.game_.content.install) simulation_.game_.content.install(simulation_);
  if (simulation_.game_.start) simulation_.game_.start(simulation_);
  logic.label = "Game::resume";
  if (checkpoint) simulation_.game_.resume(simulation_, *checkpoint);
}

void Builder::enter() {
  Director& director = *simulation_.director_;
  if (!director.switching()) director.request(Director::Removes::none, first_.recipe(simulation_.world_));
  director.switch_scenes();
}

void Builder::take_down() {
  Director& director = *simulation_.director_;
  ScopeNode& root = node_of(simulation_.world_);
  director.close_all();
  scope_at(root).cancel();
  director.restart();

  const Context context{root};
  keep_unread();
  const Teardown::Closing closing{root};  // or a destructor could spawn a task that lives on
  root.runtime->state->watches.end_made(watches_after_, watches_until_);
  for (Object* next = std::exchange(newest_, older_); next != older_;) {
    Object* object = std::exchange(next, List<Object>::next(*next));
    if (object == director_) continue;
    object->unlink();
    object->destroy(*root.runtime);
  }
  director.services.shared = nullptr;
}

std::size_t Builder::place_in_shared(const Member& member) const noexcept {
  return reinterpret_cast<std::uintptr_t>(&member) -
         reinterpret_cast<std::uintptr_t>(simulation_.director_->services.shared);
}

// No logic sees these, or a game that plays on would differ from one that is loaded.
void Builder::keep_unread() {
  const std::size_t size = sharing_.shared_type.size;
  for_each_scope_downwards(node_of(simulation_.world_), [&](ScopeNode& scope) {
    for (Member& member : scope.members) {
      if (place_in_shared(member) >= sizeof(Object) + size) continue;
      if (Owned<> items = member.take_unread())
        unread_.push_back({place_in_shared(member), std::move(items)});
    }
  });
}

void Builder::drop_unread() {
  if (unread_.empty()) return;
  const Context context{node_of(simulation_.world_)};
  unread_.clear();
}

const Object* Builder::unread_of(const Member& outbox) const noexcept {
  const auto found = std::ranges::find(unread_, place_in_shared(outbox), &Unread::place);
  return found == unread_.end() ? nullptr : found->items.get();
}

void Builder::end_frame(Playthrough::Place before) {
  using enum Playthrough::Place;
  drop_unread();
  Director& director = *simulation_.director_;
  const auto& reached = SaveProtocol::reached(director.services.saves);
  if (!reached) director.switch_scenes();
  const bool passes = reached.has_value();
  if (passes) pass_checkpoint();

  const std::int64_t frame = simulation_.world_.frame();
  const Playthrough::Place after = Playthrough::place_of(director);
  playthrough.follow(frame, before, after, passes);
  const FailureLog& failures = runtime_of(simulation_.world_).failures;
  // From a menu the player may leave the game, and then it is too late to ask.
  const bool due = frame >= progress_due_ || (before == play && after == menu_over_play);
  if (simulation_.game_.progress && due && failures.empty()) note_progress();
  if (!failures.empty()) playthrough.faulted = true;
}

// A large value is asked for less often, so that the cost of a second stays the same.
void Builder::note_progress() {
  constexpr std::size_t bytes_a_second = std::size_t{32} << 10U;
  const World& world = simulation_.world_;
  Runtime& runtime = runtime_of(world);
  attempt(
      [&] {
        if (const std::optional<Checkpoint> progress = ask_progress()) progress_.set(*progress);
      },
      [&] {
        const Bookkeeping bookkeeping;
        runtime.failures.add(failure_of(runtime, std::current_exception(), "Game::progress", {}));
      });
  const auto seconds = static_cast<std::int64_t>(1 + (progress_.value.size() / bytes_a_second));
  progress_due_ = world.frame() + (seconds * world.frames_per_second());
}

// Whoever has paused the music is not there after a load, and so would never let it go on.
std::optional<Checkpoint> Builder::ask_progress() const {
  const Game& game = simulation_.game_;
  const std::int64_t frame = simulation_.world_.frame();
  if (!game.progress || frame == 0 || simulation_.director_->size_under_menus() == 0) return std::nullopt;
  const RulesOutside between_frames{simulation_.world_.rules()};
  std::optional<std::vector<std::byte>> value = game.progress(simulation_);
  if (!value) return std::nullopt;
  check_checkpoint_size(value->size());
  return Checkpoint{frame, game.version, std::move(*value), pack_carried(false)};
}

void Builder::pass_checkpoint() {
  Saves& saves = simulation_.director_->services.saves;
  const vector<std::byte>& value = *SaveProtocol::reached(saves);
  Checkpoint checkpoint{simulation_.world_.frame(), simulation_.game_.version, {value.begin(), value.end()}};
  SaveProtocol::set_rebuilding(saves, true);
  const auto done = defer([&] { SaveProtocol::set_rebuilding(saves, false); });
  take_down();
  checkpoint.carried = pack_carried(simulation_.director_->services.audio.music().clock_.paused());
  Rules& rules = runtime_of(simulation_.world_).state->rules;
  rules = SaveProtocol::next_rules(saves).value_or(rules);
  const RulesOutside from_now_on{rules};
  rebuild(checkpoint);
}

void Builder::resume(const Checkpoint& checkpoint) {
  const Services& services = simulation_.director_->services;
  SaveProtocol::set_rebuilding(services.saves, true);
  const auto done = defer([&] { SaveProtocol::set_rebuilding(services.saves, false); });
  take_down();
  drop_unread();
  ScopeNode& root = node_of(services.root);
  {
    // What the game has played or asked for up to here is to stay unheard.
    const Context context{root};
    std::destroy_at(&services.audio);
    std::construct_at(&services.audio);
    std::destroy_at(&services.controls);
    std::construct_at(&services.controls, simulation_.namer_);
  }
  root.runtime->state->scheduler.jump_to(checkpoint.frame);
  playthrough = {.frames_played = checkpoint.frame};  // a load knows better
  rebuild(checkpoint);
}

void Builder::rebuild(const Checkpoint& checkpoint) {
  unpack_carried(checkpoint);
  checkpoint_.set(checkpoint);
  progress_.set({});
  progress_due_ = checkpoint.frame + simulation_.world_.frames_per_second();
  playthrough.faulted = false;

  Runtime& runtime = runtime_of(simulation_.world_);
  attempt([&] { set_up(&checkpoint); },
          [&] { runtime.failures.add(failure_of(runtime, std::current_exception(), "Game::resume", {})); });
  if (simulation_.director_->services.shared) enter();
}

std::vector<std::byte> Builder::pack_carried(bool music_paused) const {
  const Services& services = simulation_.director_->services;
  const ScopeNode& root = node_of(services.root);
  std::vector<std::byte> of_saves = SaveProtocol::carried(services.saves);
  TogetherProtocol::carry(services.together.is_shared(), of_saves);
  Packer pack;
  pack(root.random, simulation_.inbox_.last_ticket(), of_saves);
  Input held = services.controls.latest();
  lasting_fields(pack, held);

  const Music& music = services.audio.music();
  pack(music.clock_.frame(root.clock.frame(simulation_.world_.frame())), music_paused);
  for (const Music::Layer& layer : music.layers_) layer_fields(pack, layer);
  return std::move(pack.bytes);
}

// The slots, the bests and the settings that it carries are the inviter's own affair.
Checkpoint Builder::for_sharing(Checkpoint checkpoint) const {
  if (checkpoint.carried.empty()) checkpoint.carried = pack_carried(false);
  checkpoint.frame = std::max<std::int64_t>(checkpoint.frame, 1);
  Unpacker unpack{checkpoint.carried, "The checkpoint is damaged."};
  std::uint64_t random = 0;
  std::uint64_t last_ticket = 0;
  std::vector<std::byte> of_saves;
  Input held;
  unpack(random, last_ticket, of_saves);
  lasting_fields(unpack, held);

  of_saves.clear();
  held = {};
  TogetherProtocol::carry(true, of_saves);
  Packer pack;
  lasting_fields(pack(random, last_ticket, of_saves), held);
  checkpoint.carried = std::move(pack.raw(unpack.rest()).bytes);
  return checkpoint;
}

void Builder::unpack_carried(const Checkpoint& checkpoint) {
  const Services& services = simulation_.director_->services;
  ScopeNode& root = node_of(services.root);
  const Context context{root};
  Unpacker unpack{checkpoint.carried, "The checkpoint is damaged."};
  unpack(root.random, simulation_.inbox_.last_ticket());
  auto of_saves = unpack.next<std::vector<std::byte>>();
  TogetherProtocol::restart(services.together, of_saves);
  SaveProtocol::restart(services.saves, of_saves);
  Input held;
  lasting_fields(unpack, held);
  services.controls.restart(held);

  // Scopes that `Game::prepare` made live on, and must not remember either.
  for_each_scope_downwards(root, [&](ScopeNode& scope) {
    if (&scope != &root) scope.random = split_mix(root.random);
  });
  if (root.details) services.root.set_speed(1);
  if (!root.clock.paused()) root.clock = {};

  Music& music = services.audio.music();
  const auto played = unpack.next<std::int64_t>();
  const std::int64_t now = root.clock.frame(checkpoint.frame);
  unpack.require(played >= 0 && played <= now);
  music.clock_ = Clock{now - played, false, 1};
  music.clock_.set_paused(now, unpack.next<bool>());
  music.pausers_ = 0;
  music.layers_.clear();
  while (!unpack.rest().empty()) {
    Music::Layer layer;
    layer_fields(unpack, layer);
    const auto is_volume = [](float volume) { return volume >= 0 && volume <= 1; };
    unpack.require(layer.start >= 0 && layer.start <= played && is_volume(layer.from) &&
                   is_volume(layer.to) && layer.fade_start >= 0 &&
                   layer.fade_start <= static_cast<double>(played) && layer.fade_end >= layer.fade_start);
    music.layers_.push_back(layer);
  }
}

void Builder::Kept::set(const Checkpoint& checkpoint) {
  frame = checkpoint.frame;
  game_version = checkpoint.game_version;
  value.assign(checkpoint.value.begin(), checkpoint.value.end());
  carried.assign(checkpoint.carried.begin(), checkpoint.carried.end());
}

std::optional<Checkpoint> Builder::Kept::get() const {
  if (frame == 0) return std::nullopt;
  return Checkpoint{frame, game_version, {value.begin(), value.end()}, {carried.begin(), carried.end()}};
}

}  // namespace takt::detail
