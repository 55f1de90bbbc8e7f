#include "tasks/phase_runner.hpp"

#include <bit>
#include <string>

#include "errors/conditions.hpp"
#include "scheduler/bitmap.hpp"
#include "scheduler/prefetch.hpp"
#include "takt/detail/tasks/promise.hpp"
#include "takt/detail/tasks/running.hpp"
#include "tasks/simple_turn.hpp"
#include "tasks/turn.hpp"

namespace takt::detail {
namespace {

// Tasks spawned in a phase by tasks spawned in that phase, and so on: the first generations are free, and
// all later ones together may have this many tasks.
constexpr std::size_t free_generations = 8;
constexpr std::size_t chain_limit = 100'000;

TaskRecord& task_in(std::byte* base, const RunQueue::Slot& slot) noexcept {
  return *static_cast<TaskRecord*>(reinterpret_cast<Queued*>(RunQueue::address(base, slot.task)));
}

// Begins a turn as its slot says. True if it was a plain one, which only asked for the next frame: that
// touches the slot and the coroutine's frame, and nothing else. Otherwise `answer` says how it went.
[[gnu::always_inline]] inline bool begin_turn(Context& context, const TurnState& turn, std::byte* base,
                                              TaskRecord& task, std::uint32_t next, Poll& answer) noexcept {
  context.task = &task;
  if (next % 2 == 0) {
    std::coroutine_handle<>::from_address(RunQueue::address(base, next)).resume();
    answer = SimpleTurn::resumed;
    return turn.is_plain(Poll::again);
  }
  answer = poll_for(context, *reinterpret_cast<Wait*>(RunQueue::address(base, next) - 4), task);
  return turn.is_plain(answer);
}

// The hot loop, for 64 tasks that are all ready. Gives the first slot whose turn is not plain, or null.
[[gnu::noinline]] const RunQueue::Slot* run_plain_turns(Context& context, const TurnState& turn,
                                                        std::byte* base, const RunQueue::Slot* slot,
                                                        Poll& last_answer) noexcept {
  for (const RunQueue::Slot* end = slot + 64; slot != end; ++slot) {
    if (Poll answer{}; !begin_turn(context, turn, base, task_in(base, *slot), slot->next, answer))
        [[unlikely]] {
      last_answer = answer;
      return slot;
    }
  }
  return nullptr;
}

// In an aged world, or among sleepers, the frames that run next follow no pattern that the processor knows.
void fetch_word(RunQueue& queue, std::size_t place) noexcept {
  const RunQueue::Slot* slots = queue.slots() + (place & ~std::size_t{63});
  std::uint64_t bits = queue.ready()[place / 64];
  if (bits == ~std::uint64_t{0} && slots[63].next - slots[0].next < 4096) return;
  for (; bits != 0; bits &= bits - 1)
    prefetch(RunQueue::address(queue.base(), slots[std::countr_zero(bits)].next), 48);
}

// Runs the ready tasks of one word of the bitmap, of those that `ahead` has a bit for.
[[gnu::noinline]] void run_word(Context& context, RunQueue& queue, std::size_t word,
                                std::uint64_t ahead) noexcept {
  TurnState& turn = context.runtime->turn;
  State& state = *context.runtime->state;
  std::uint64_t bits = queue.ready()[word] & ahead;

  turn.begin();
  if (bits == ~std::uint64_t{0}) {
    const RunQueue::Slot* slots = queue.slots() + (64 * word);
    Poll answer{};
    const RunQueue::Slot* slot = run_plain_turns(context, turn, queue.base(), slots, answer);
    if (!slot) return;
    ahead = ~std::uint64_t{1} << (slot - slots);
    SimpleTurn{context, turn, state, queue, *context.task}.go_on(answer);
    bits = queue.ready()[word] & ahead;
  }
  while (bits != 0) {
    const RunQueue::Slot& slot =
        queue.slots()[(64 * word) + static_cast<std::size_t>(std::countr_zero(bits))];
    TaskRecord& task = task_in(queue.base(), slot);
    turn.begin();
    if (Poll answer{}; begin_turn(context, turn, queue.base(), task, slot.next, answer)) {
      bits &= bits - 1;
    } else {
      // This may wake or cancel later tasks, so the bits above this task's are read anew.
      ahead &= bits ^ (0 - bits);
      SimpleTurn{context, turn, state, queue, task}.go_on(answer);
      bits = queue.ready()[word] & ahead;
    }
  }
}

// The same for one task, with its turn reported. Kept apart, so that the hot loop need not ask.
void run_observed(Context& context, RunQueue& queue, std::size_t place) noexcept {
  context.task = static_cast<TaskRecord*>(queue.task_at(place));
  context.runtime->probes.notify(&Probe::begin_turn_of, *context.task);
  walk_turn(context);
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
           .awaits = {task->top ? task->top->where : task->site},
           .exception = nullptr});
    }
    runtime.state->teardown.cancel(*task);
  }
}

// Gives each ready task of the queue one turn, in order, and then those that were spawned meanwhile.
void run_phase(Context& context, RunQueue& queue) noexcept {
  queue.compact();
  const bool observed = !context.runtime->probes.empty();
  const bool large = queue.task_count() > 4096;  // the frames of fewer are in the cache anyway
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
      if (large && next_word < end && queue.ready()[next_word / 64] != 0) fetch_word(queue, next_word);
      run_word(context, queue, place / 64, bitmap::mask(place, end));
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
  state.retiming.apply(*runtime.root, state.scheduler, state.members);
  state.members.end_phase(runtime, between_steps);

  state.scheduler.begin_frame([&](Line& line, bool likely_cold) {
    if (line.fork) return wake(line);
    auto& task = static_cast<TaskRecord&>(line);
    RunQueue& queue = state.scheduler.queue(task.phase);
    wake_in(queue, task);
    if (!likely_cold) return;
    prefetch(queue.slots() + task.place);
    prefetch(task.top->coroutine().address());
    prefetch(task.wait, 48);
  });
  for (unsigned phase = 0; phase < phase_count; ++phase) {
    run_phase(context, state.scheduler.queue(static_cast<Phase>(phase)));
    state.members.end_phase(runtime, phase);
  }
  state.scheduler.end_frame();
  check_conditions(runtime);
  runtime.probes.notify(&Probe::end_frame);
}

}  // namespace takt::detail
