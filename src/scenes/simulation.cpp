#include "takt/simulation.hpp"

#include <algorithm>
#include <bit>
#include <string>
#include <utility>

#include "exceptions.hpp"
#include "takt/digest.hpp"
#include "takt/input_mapper.hpp"
#include "tasks/button_names.hpp"
#include "tasks/rules_outside.hpp"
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
  name_actions(world_, game_.bindings);
  if (game_.prepare) game_.prepare(world_);
  namer_ = [this](Action action, std::size_t seat, std::optional<Device> device) {
    return InputMapper{game_.bindings}.control_name(action, seat, device);
  };
  auto& controls = world_.make<Controls>(namer_);
  auto& audio = world_.make<Audio>();
  detail::Object* shared = world_.make<detail::Owned<>>(sharing_scene(game_).make_shared(world_)).get();
  director_ =
      &world_.make<detail::Director>(detail::Services{world_, controls, audio, inbox_, game_.scenes, shared});
  if (game_.start) game_.start(*this);
  director_->request(detail::Director::Removes::none, first.recipe(world_));
  director_->switch_scenes();
  detail::report_failures(world_);
}

// Before the world cancels all tasks, so that each scene leaves as it would in play.
Simulation::~Simulation() {
  director_->close_all();
  detail::attempt([&] { detail::report_failures(world_); }, detail::print_current_exception);
}

void Simulation::step(const Input& input, Deliveries deliveries) {
  const detail::RulesOutside between_frames{world_.rules()};
  inbox_.deliver(deliveries);
  director_->feed(input);
  detail::run_step(world_);
  director_->switch_scenes();
  detail::report_failures(world_);
}

std::uint64_t Simulation::checksum() const {
  return Digest{}.add(world_.checksum(), director_->digest()).value();
}

void Simulation::draw(Canvas& canvas, float blend) const {
  canvas.set_size(game_.size);
  canvas.set_moment({world_.frame(), blend});
  director_->draw(canvas, last_picture_);
}

detail::Object& Simulation::shared_of_type(const detail::TypeTag& type) const {
  const detail::TypeTag& actual = sharing_scene(game_).shared_type;
  if (type != actual)
    detail::fail("This game's scenes share " + actual.name() + ", not " + type.name() + ".");
  return *director_->services.shared;
}

}  // namespace takt
