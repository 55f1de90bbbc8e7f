#include "scenes/builder.hpp"

#include <memory>
#include <utility>

#include "exceptions.hpp"
#include "scenes/packing.hpp"
#include "scenes/save_desk.hpp"
#include "takt/defer.hpp"
#include "takt/detail/mix.hpp"
#include "takt/simulation.hpp"
#include "tasks/runtime.hpp"
#include "tasks/scope_tree.hpp"

namespace takt::detail {
namespace {

// The fields that `Input::repeated` keeps.
template <class Codec>
void lasting_fields(Codec& codec, Input& input) {
  for (std::size_t index = 0; index < Input::seat_count; ++index) {
    SeatInput& seat = input.seats[index];
    codec(seat.held, seat.absent, input.mouse_of(index).x, input.mouse_of(index).y);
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
  if (simulation_.game_.resume) SaveDesk::allow_checkpoints(simulation_.director_->services.saves);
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

  simulation_.director_->services.shared = world.make<Owned<>>(sharing_.make_shared(world)).get();
  root.objects.push(*director_);  // so that the scenes go before their shared state
  if (simulation_.game_.start) simulation_.game_.start(simulation_);
  if (!checkpoint) return;
  const Context context{root};  // so that containers read from the checkpoint lie in the world
  simulation_.game_.resume(simulation_, *checkpoint);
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

void Builder::pass_checkpoint() {
  Saves& saves = simulation_.director_->services.saves;
  const vector<std::byte>& value = *SaveDesk::reached(saves);
  Checkpoint checkpoint{simulation_.world_.frame(), simulation_.game_.version, {value.begin(), value.end()}};
  SaveDesk::set_rebuilding(saves, true);
  const auto done = defer([&] { SaveDesk::set_rebuilding(saves, false); });
  take_down();
  checkpoint.carried = pack_carried();
  rebuild(checkpoint);
}

void Builder::resume(const Checkpoint& checkpoint) {
  const Services& services = simulation_.director_->services;
  SaveDesk::set_rebuilding(services.saves, true);
  const auto done = defer([&] { SaveDesk::set_rebuilding(services.saves, false); });
  take_down();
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
  rebuild(checkpoint);
}

void Builder::rebuild(const Checkpoint& checkpoint) {
  unpack_carried(checkpoint);
  frame_ = checkpoint.frame;
  game_version_ = checkpoint.game_version;
  value_.assign(checkpoint.value.begin(), checkpoint.value.end());
  carried_.assign(checkpoint.carried.begin(), checkpoint.carried.end());

  Runtime& runtime = runtime_of(simulation_.world_);
  attempt([&] { set_up(&checkpoint); },
          [&] { runtime.failures.add(failure_of(runtime, std::current_exception(), "Game::resume", {})); });
  if (simulation_.director_->services.shared) enter();
}

std::vector<std::byte> Builder::pack_carried() const {
  const Services& services = simulation_.director_->services;
  const ScopeNode& root = node_of(services.root);
  Packer pack;
  pack(root.random, simulation_.inbox_.last_ticket(), SaveDesk::told(services.saves));
  Input held = services.controls.latest();
  lasting_fields(pack, held);

  const Music& music = services.audio.music();
  pack(music.clock_.frame(root.clock.frame(simulation_.world_.frame())), music.clock_.paused());
  for (const Music::Layer& layer : music.layers_) layer_fields(pack, layer);
  return std::move(pack.bytes);
}

void Builder::unpack_carried(const Checkpoint& checkpoint) {
  const Services& services = simulation_.director_->services;
  ScopeNode& root = node_of(services.root);
  const Context context{root};
  Unpacker unpack{checkpoint.carried, "The checkpoint is damaged."};
  unpack(root.random, simulation_.inbox_.last_ticket());
  SaveDesk::restart(services.saves, unpack.next<std::vector<std::byte>>());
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

std::optional<Checkpoint> Builder::checkpoint() const {
  if (frame_ == 0) return std::nullopt;
  return Checkpoint{
      frame_, game_version_, {value_.begin(), value_.end()}, {carried_.begin(), carried_.end()}};
}

}  // namespace takt::detail
