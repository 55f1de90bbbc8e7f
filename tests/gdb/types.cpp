// Takt itself is tested with little debug information. This gives gdb what a Debug build of it would.
#include "takt/detail/tasks/promise.hpp"
#include "takt/task_handle.hpp"
#include "takt/waits.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {

struct DescribedTypes {
  Runtime* runtime;
  Context* context;
  TaskRecord* task;
  WatchEntry* watch;
  Fork* fork;
  Frames* frames;
  PulseWait* pulse_wait;
  TaskEnd* task_end;
};
static_assert(sizeof(Box<TaskExtras>) + sizeof(Box<ScopeDetails>) + sizeof(Box<string>) >
              0);  // instantiates them
extern DescribedTypes described_types;
DescribedTypes described_types;

}  // namespace takt::detail
