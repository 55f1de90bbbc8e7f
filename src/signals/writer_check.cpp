#include <string>

#include "takt/log.hpp"
#include "takt/signal.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {

void WriterCheck::note(bool disagrees) {
  const TaskRecord* writer = current_context ? current_context->task : nullptr;
  const std::uint64_t earlier_serial = std::exchange(serial_, writer ? writer->serial : 0);
  const std::uint32_t earlier_index = std::exchange(index_, writer ? writer->index : 0);
  if (!disagrees || !writer || earlier_serial == 0 || earlier_serial == serial_) return;
  if (std::exchange(warned_, true)) return;

  const State& state = *running_runtime().state;
  const TaskRecord* earlier = state.tasks.find(earlier_index, earlier_serial);
  const std::string other = earlier ? "task '" + name_of(*earlier) + "'" : "a task that has ended";
  log_warning("takt: warning: in frame " + std::to_string(state.scheduler.frame()) + ", task '" +
              name_of(*writer) + "' set a Signal that " + other +
              " had set to another value in the same phase. The last write wins. Give the signal one writer, "
              "or use a Sum or Events.");
}

}  // namespace takt::detail
