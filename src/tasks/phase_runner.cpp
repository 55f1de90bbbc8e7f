#include "tasks/phase_runner.hpp"

#include <bit>
#include <string>

#include "scheduler/bitmap.hpp"
#include "takt/detail/promise.hpp"
#include "takt/detail/running.hpp"
#include "tasks/lifetime.hpp"
#include "tasks/observers.hpp"
#include "tasks/scope_tree.hpp"
#include "tasks/turn.hpp"

namespace takt::detail {
namespace {

// Tasks spawned in a phase by tasks spawned in that phase, and so on: the first generations are free, and
// all later ones together may have this many tasks.
constexpr std::size_t free_generations = 8;
constexpr std::size_t chain_limit = 100'000;

// Runs the ready tasks from `place` to the end of its word of the bitmap, or until one does more than
// wait for the next frame, since that may change the bitmap. Gives the place to go on from.
// This is the hot loop: a plain turn touches one slot and the coroutine's frame, and nothing else.
std::size_t run_word(Context& context, RunQueue& queue, std::size_t place, std::size_t end) noexcept {
  const std::size_t first = place & ~std::size_t{63};
  const RunQueue::Slot* slots = &queue[first];
  bool& disturbed = context.runtime->disturbed;
  disturbed = false;

  for (std::uint64_t bits = bitmap::rest_of_word(queue.ready(), place, end); bits != 0; bits &= bits - 1) {
    const auto offset = static_cast<std::size_t>(std::countr_zero(bits));
    context.task = static_cast<TaskRecord*>(slots[offset].task);
    Promise* promise = slots[offset].resume;
    if (promise) {
      promise->coroutine().resume();
      if (!promise->wait && !promise->coroutine().done() && !disturbed) [[likely]]
        continue;
    }
    take_turn(context, promise != nullptr);
    return first + offset + 1;
  }
  return first + 64;
}

// The same for one task, with its turn reported. Kept apart, so that the hot loop need not ask.
std::size_t run_observed(Context& context, RunQueue& queue, std::size_t place) noexcept {
  context.task = static_cast<TaskRecord*>(queue[place].task);
  notify(*context.runtime, &Observer::begin_turn, TaskView{*context.task});
  take_turn(context, false);
  notify(*context.runtime, &Observer::end_turn);
  return place + 1;
}

void stop_endless_chain(Runtime& runtime, RunQueue& queue, std::size_t begin) {
  const Closing closing{*runtime.root};  // or a destructor could carry the chain on
  bool reported = false;
  for (std::size_t place = queue.size(); place-- > begin;) {
    auto* task = static_cast<TaskRecord*>(queue[place].task);
    if (!task) continue;
    if (!std::exchange(reported, true)) {
      const Bookkeeping bookkeeping;
      runtime.failures.push_back(
          {.message = "Tasks respawn without end: more than " + std::to_string(chain_limit) +
                      " in a chain within one phase. Wait a frame before spawning, or use a loop.",
           .frame = runtime.state->frame,
           .task = name_of(*task),
           .spawned_at = task->site,
           .awaits = {task->top->where},
           .exception = nullptr});
    }
    cancel_task(*task);
  }
}

// Gives each ready task of the queue one turn, in order, and then those that were spawned meanwhile.
void run_phase(Context& context, RunQueue& queue) noexcept {
  queue.compact();
  const bool observed = !context.runtime->observers.empty();
  std::size_t chained = 0;
  for (std::size_t begin = 0, generation = 0; begin < queue.size(); ++generation) {
    const std::size_t end = queue.size();
    if (generation >= free_generations && (chained += end - begin) > chain_limit)
      return stop_endless_chain(*context.runtime, queue, begin);

    for (std::size_t place = begin; (place = bitmap::find(queue.ready(), place, end)) < end;)
      place = observed ? run_observed(context, queue, place) : run_word(context, queue, place, end);
    context.task = nullptr;
    begin = end;
  }
}

}  // namespace

void run_frame(Runtime& runtime) noexcept {
  State& state = *runtime.state;
  Context context{*runtime.root};

  notify(runtime, &Observer::begin_frame, state.frame + 1);

  // Pauses come first: what was written between the steps to a scope that is now paused must wait.
  retime_scopes(runtime);
  Member::end_phase_of_all(runtime, between_steps);

  ++state.frame;
  runtime.in_frame = true;
  while (Line* line = state.timers.due(state.frame).pop()) wake(*line);
  for (unsigned phase = 0; phase < phase_count; ++phase) {
    run_phase(context, state.queues[phase]);
    Member::end_phase_of_all(runtime, phase);
  }
  runtime.in_frame = false;
  notify(runtime, &Observer::end_frame);
}

}  // namespace takt::detail
