#include "tasks/phase_runner.hpp"

#include <bit>
#include <string>

#include "scheduler/bitmap.hpp"
#include "scheduler/prefetch.hpp"
#include "takt/detail/promise.hpp"
#include "takt/detail/running.hpp"
#include "tasks/turn.hpp"

namespace takt::detail {
namespace {

// Tasks spawned in a phase by tasks spawned in that phase, and so on: the first generations are free, and
// all later ones together may have this many tasks.
constexpr std::size_t free_generations = 8;
constexpr std::size_t chain_limit = 100'000;

// This is the hot path. A plain turn, which only asks for the next frame, touches one slot and the
// coroutine's frame, and nothing else. False after any other, since that may have changed the bitmap.
inline bool plain_turn(Context& context, const bool& disturbed, std::byte* base,
                       RunQueue::Slot slot) noexcept {
  context.task = static_cast<TaskRecord*>(reinterpret_cast<Queued*>(RunQueue::address(base, slot.task)));
  if (slot.next % 2 == 1) {
    const Poll poll =
        poll_for(context, *reinterpret_cast<Wait*>(RunQueue::address(base, slot.next - 1)), *context.task);
    if (poll == Poll::again && !disturbed) return true;
    take_turn(context, Begun::polled, poll);
  } else if (slot.next != 0) {
    const auto coroutine = std::coroutine_handle<>::from_address(RunQueue::address(base, slot.next));
    coroutine.resume();
    if (!disturbed && !coroutine.done()) [[likely]]
      return true;
    take_turn(context, Begun::resumed);
  } else {
    take_turn(context);
  }
  return false;
}

// In an aged world, or among sleepers, the frames that run next follow no pattern that the processor knows.
void fetch_word(RunQueue& queue, std::size_t place) noexcept {
  const RunQueue::Slot* slots = &queue[place & ~std::size_t{63}];
  std::uint64_t bits = queue.ready()[place / 64];
  if (bits == ~std::uint64_t{0} && slots[63].next - slots[0].next < 4096) return;
  for (; bits != 0; bits &= bits - 1)
    prefetch(RunQueue::address(queue.base(), slots[std::countr_zero(bits)].next), 48);
}

// Runs the ready tasks from `place` to the end of its word of the bitmap.
[[gnu::noinline]] void run_word(Context& context, RunQueue& queue, std::size_t place,
                                std::size_t end) noexcept {
  const std::size_t first = place & ~std::size_t{63};
  const RunQueue::Slot* slots = &queue[first];
  std::byte* base = queue.base();
  bool& disturbed = context.runtime->turn.disturbed;
  disturbed = false;

  for (std::uint64_t bits = bitmap::rest_of_word(queue.ready(), place, end); bits != 0;) {
    const auto offset = static_cast<std::size_t>(std::countr_zero(bits));
    bits &= bits - 1;
    if (plain_turn(context, disturbed, base, slots[offset])) continue;
    disturbed = false;
    bits = bitmap::rest_of_word(queue.ready(), first + offset, end) & ~bitmap::bit(offset);
  }
}

// The same for one task, with its turn reported. Kept apart, so that the hot loop need not ask.
void run_observed(Context& context, RunQueue& queue, std::size_t place) noexcept {
  context.task = static_cast<TaskRecord*>(queue.task_at(place));
  context.runtime->probes.notify(&Probe::begin_turn_of, *context.task);
  take_turn(context);
  context.runtime->probes.notify(&Probe::end_turn);
}

void stop_endless_chain(Runtime& runtime, RunQueue& queue, std::size_t begin) {
  const Teardown::Closing closing{*runtime.root};  // or a destructor could carry the chain on
  bool reported = false;
  for (std::size_t place = queue.size(); place-- > begin;) {
    auto* task = static_cast<TaskRecord*>(queue.task_at(place));
    if (!task) continue;
    if (!std::exchange(reported, true)) {
      const Bookkeeping bookkeeping;
      runtime.failures.add(
          {.message = "Tasks respawn without end: more than " + std::to_string(chain_limit) +
                      " in a chain within one phase. Wait a frame before spawning, or use a loop.",
           .frame = runtime.state->scheduler.frame(),
           .task = name_of(*task),
           .spawned_at = task->site,
           .awaits = {task->top->where},
           .exception = nullptr});
    }
    runtime.state->teardown.cancel(*task);
  }
}

// Gives each ready task of the queue one turn, in order, and then those that were spawned meanwhile.
void run_phase(Context& context, RunQueue& queue) noexcept {
  queue.compact();
  const bool observed = !context.runtime->probes.empty();
  std::size_t chained = 0;
  for (std::size_t begin = 0, generation = 0; begin < queue.size(); ++generation) {
    const std::size_t end = queue.size();
    if (generation >= free_generations) chained += end - begin;
    if (chained > chain_limit) return stop_endless_chain(*context.runtime, queue, begin);

    for (std::size_t place = begin; (place = bitmap::find(queue.ready(), place, end)) < end;) {
      if (observed) {
        run_observed(context, queue, place++);
        continue;
      }
      const std::size_t next_word = (place | 63U) + 1;
      if (next_word < end && queue.ready()[next_word / 64] != 0) fetch_word(queue, next_word);
      run_word(context, queue, place, end);
      place = next_word;
    }
    context.task = nullptr;
    begin = end;
  }
}

}  // namespace

void run_frame(Runtime& runtime) noexcept {
  State& state = *runtime.state;
  Context context{*runtime.root};

  runtime.probes.notify(&Probe::begin_frame, state.scheduler.frame() + 1);

  state.teardown.settle(runtime);

  // Pauses come first: what was written between the steps to a scope that is now paused must wait.
  state.retiming.apply(state.scheduler, state.members);
  state.members.end_phase(runtime, between_steps);

  state.scheduler.begin_frame([&](Line& line) {
    wake(line);
    if (line.fork) return;
    const auto& task = static_cast<TaskRecord&>(line);
    prefetch(&state.scheduler.queue(task.phase)[task.place]);
    prefetch(task.top->coroutine().address());
    prefetch(task.wait, 48);
  });
  for (unsigned phase = 0; phase < phase_count; ++phase) {
    run_phase(context, state.scheduler.queue(static_cast<Phase>(phase)));
    state.members.end_phase(runtime, phase);
  }
  state.scheduler.end_frame();
  runtime.probes.notify(&Probe::end_frame);
}

}  // namespace takt::detail
