#include <cstdio>
#include <string>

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
  std::fprintf(
      stderr,
      "takt: warning: in frame %s, task '%s' set a Signal that %s had set to another value in the same "
      "phase. The last write wins. Give the signal one writer, or use a Sum or Events.\n",
      std::to_string(state.scheduler.frame()).c_str(), name_of(*writer).c_str(), other.c_str());
}

}  // namespace takt::detail
