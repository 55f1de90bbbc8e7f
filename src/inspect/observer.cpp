#include "takt/observer.hpp"

#include "takt/world.hpp"
#include "tasks/observers.hpp"

namespace takt {

Observer::Observer(World& world) {
  detail::Runtime& runtime = *detail::node_of(world).runtime;
  if (runtime.in_frame || runtime.frozen)
    detail::fail("An Observer was made during a step, and would miss its beginning. Make it between steps.");
  runtime.observers.push(*this);
}

detail::TraceSpan::TraceSpan(const Runtime& runtime, std::string_view name) noexcept : runtime_(runtime) {
  notify(runtime, &Observer::begin_span, name);
}

detail::TraceSpan::~TraceSpan() { notify(runtime_, &Observer::end_span); }

}  // namespace takt
