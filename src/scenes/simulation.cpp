#include "takt/simulation.hpp"

#include <algorithm>
#include <bit>
#include <string>
#include <utility>

#include "base/exceptions.hpp"
#include "scenes/builder.hpp"
#include "scenes/save_protocol.hpp"
#include "scopes/rules_outside.hpp"
#include "takt/defer.hpp"
#include "takt/detail/scenes/together_protocol.hpp"
#include "takt/digest.hpp"
#include "takt/input_mapper.hpp"
#include "tasks/button_names.hpp"
#include "tasks/runtime.hpp"
#include "world/step.hpp"

namespace takt {
namespace {

WorldOptions at_rate(WorldOptions options, int frames_per_second) {
  options.frames_per_second = frames_per_second;
  return options;
}

const detail::NamedScene& first_scene(const Game& game) {
  const auto& scenes = detail::SceneListAccess::all(game.scenes);
  if (scenes.empty())
    detail::fail("The game has no scene. Add the first with game.scenes.add<Menu>(\"menu\").");
  return scenes.front();
}

// Any scene that knows the type of the shared state.
const detail::NamedScene& sharing_scene(const Game& game) {
  const auto& scenes = detail::SceneListAccess::all(game.scenes);
  const auto found = std::ranges::find_if(scenes, &detail::NamedScene::shares);
  return found != scenes.end() ? *found : first_scene(game);
}

void name_actions(const World& world, const Bindings& bindings) {
  auto& names = detail::runtime_of(world).layers.get<detail::ActionNames>().names;
  for (const Binding& binding : bindings.all())
    names[static_cast<std::size_t>(std::countr_zero(binding.action.bit()))] = binding.action.name();
}

}  // namespace

Simulation::Simulation(Game game, WorldOptions options)
    : game_(std::move(game)), world_(at_rate(options, game_.frames_per_second)) {
  const detail::RulesOutside in_prepare{world_.rules()};
  const detail::NamedScene& first = first_scene(game_);
  detail::runtime_of(world_).in_simulation = true;
  name_actions(world_, game_.bindings);
  if (game_.prepare) game_.prepare(world_);
  const detail::ScopeNode& root = detail::node_of(world_);
  const bool prepared_state = root.task_count > 0 || !root.children.empty() || !root.members.empty();
  namer_ = [this](Action action, std::size_t seat, std::optional<Device> device) {
    return InputMapper{game_.bindings}.control_name(action, seat, device);
  };
  {
    // No loop fills these, so no snapshot need search them.
    const detail::Context own{detail::node_of(world_)};
    auto& controls = world_.make<Controls>(namer_);
    auto& audio = world_.make<Audio>();
    auto& saves = world_.make<Saves>();
    auto& together = world_.make<Together>();
    builder_ = &world_.make<detail::Builder>(*this, first, sharing_scene(game_));
    director_ = &world_.make<detail::Director>(
        detail::Services{world_, controls, audio, inbox_, saves, together, game_.scenes});
  }
  builder_->prepared_state = prepared_state;
  builder_->build();
  detail::report_failures(world_);
}

// Before the world cancels all tasks, so that each scene leaves as it would in play.
Simulation::~Simulation() {
  director_->close_all();
  detail::attempt([&] { detail::report_failures(world_); }, detail::log_current_exception);
}

void Simulation::step(const Input& input, Deliveries deliveries) {
  const detail::RulesOutside between_frames{world_.rules()};
  inbox_.deliver(deliveries);
  Saves& saves = director_->services.saves;
  if (detail::SaveProtocol::tell(saves, world_, deliveries)) director_->leave_menus(input);
  detail::TogetherProtocol::tell(director_->services.together, world_, deliveries,
                                 saves.loaded().has_value());
  director_->feed(input);
  const detail::Playthrough::Place before = detail::Playthrough::place_of(*director_);
  detail::run_step(world_);
  builder_->end_frame(before);
  detail::report_failures(world_);
}

std::optional<Checkpoint> Simulation::checkpoint() const { return builder_->checkpoint(); }

std::int64_t Simulation::checkpoint_frame() const noexcept { return builder_->checkpoint_frame(); }

std::int64_t Simulation::last_played_frame() const noexcept { return builder_->playthrough.last_played; }

void Simulation::resume(const Checkpoint& checkpoint) {
  if (detail::is_entered(detail::runtime_of(world_)))
    detail::fail("Simulation::resume() was called by the world's own code. Use saves().checkpoint() there.");
  if (!game_.resume) detail::fail("The game has no Game::resume, so it cannot start from a checkpoint.");
  if (checkpoint.game_version > game_.version) {
    detail::fail("The checkpoint is of version " + std::to_string(checkpoint.game_version) +
                 " of the game, and this is the older version " + std::to_string(game_.version) + ".");
  }
  if (checkpoint.frame < 1) detail::fail("A checkpoint's frame is 1 or more.");
  const detail::RulesOutside between_frames{world_.rules()};
  builder_->resume(checkpoint);
  detail::report_failures(world_);
}

std::uint64_t Simulation::checksum() const {
  return Digest{}.add(world_.checksum(), director_->digest()).value();
}

void Simulation::draw(Canvas& canvas, float blend) const {
  canvas.set_size(game_.size);
  canvas.set_moment({world_.frame(), blend});
  canvas.set_viewer(viewer_);
  pictures_.drawing = true;
  const auto done = defer([this] { pictures_.drawing = false; });
  director_->draw(canvas, last_picture_);
}

const detail::Object* Simulation::unread_of(const detail::Member& outbox) const noexcept {
  return builder_->unread_of(outbox);
}

detail::Object& Simulation::shared_of_type(const detail::TypeTag& type) const {
  const detail::TypeTag& actual = sharing_scene(game_).shared_type;
  if (type != actual)
    detail::fail("This game's scenes share " + actual.name() + ", not " + type.name() + ".");
  if (!director_->services.shared) detail::fail("The shared state could not be made at the last checkpoint.");
  return *director_->services.shared;
}

}  // namespace takt
