#include "takt/smooth.hpp"

#include "tasks/runtime.hpp"

namespace takt {

std::int64_t detail::world_frame() { return current_node("Smooth::set()").runtime->state->scheduler.frame(); }

}  // namespace takt
