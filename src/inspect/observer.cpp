#include "takt/observer.hpp"

#include "takt/world.hpp"
#include "tasks/runtime.hpp"

namespace takt {

Observer::Observer(World& world) {
  detail::Runtime& runtime = detail::runtime_of(world);
  if (runtime.state->scheduler.in_frame() || runtime.frozen)
    detail::fail("An Observer was made during a step, and would miss its beginning. Make it between steps.");
  runtime.probes.add(*this);
}

detail::TraceSpan::TraceSpan(const Runtime& runtime, std::string_view name) noexcept : runtime_(runtime) {
  runtime.probes.notify(&Probe::begin_span, name);
}

detail::TraceSpan::~TraceSpan() { runtime_.probes.notify(&Probe::end_span); }

}  // namespace takt
