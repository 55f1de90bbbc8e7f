#include <chrono>
#include <utility>

#include "base/exceptions.hpp"
#include "graphics/hashing_canvas.hpp"
#include "scopes/rules_outside.hpp"
#include "takt/defer.hpp"
#include "takt/simulation.hpp"

namespace takt {
namespace {

// Long enough for a clock of milliseconds to move. A browser's has no finer grain, and may stand
// still for a whole picture, so the looks at it are counted too.
void let_time_pass() {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point end = Clock::now() + std::chrono::microseconds{1100};
  for (int looks = 0; looks < 200'000 && Clock::now() < end;) ++looks;
}

}  // namespace

// Each picture is drawn twice. That gives away a counter or `rand()` at once, and a clock if some time lies
// between, as it does for each new stack of scenes.
detail::Picture picture_of(const Simulation& simulation, bool with_calls) {
  detail::Picture picture;
  Simulation::Pictures& known = simulation.pictures_;
  if (known.impure || known.drawing) return picture;

  const detail::RulesOutside portable{WorldOptions{}.rules};
  ControlNamer namer = std::exchange(
      simulation.namer_, [](Action action, std::size_t /*seat*/, std::optional<Device> /*device*/) {
        return std::string{action.name()};
      });
  const auto name_as_before = defer([&] { simulation.namer_ = std::move(namer); });
  const auto draw = [&](detail::Parts* calls) {
    detail::HashingCanvas canvas{calls};
    detail::LastPicture none;
    canvas.set_size(simulation.game_.size);
    canvas.set_moment({simulation.world_.frame(), 1});
    simulation.director_->draw(canvas, none);
    return canvas.sum();
  };
  // What `draw` throws is a fault once it draws for the screen.
  detail::attempt(
      [&] {
        const std::uint64_t first = draw(with_calls ? &picture.calls : nullptr);
        if (known.stacks.insert(simulation.director_->digest()).second) let_time_pass();
        known.impure = draw(nullptr) != first;
        if (!known.impure) picture.digest = first;
      },
      [] {});
  return picture;
}

void leave_picture_out(const Simulation& simulation) noexcept { simulation.pictures_.impure = true; }

std::uint64_t Simulation::fingerprint() const {
  return Digest{}.add(world_.fingerprint(), director_->digest(), picture_of(*this, false).digest).value();
}

}  // namespace takt
