#include "takt/detail/tasks/binding.hpp"

#include <string>

#include "tasks/runtime.hpp"

#ifdef __ELF__
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" [[gnu::weak]] void* __asan_get_current_fake_stack();
extern "C" [[gnu::weak]] void* __asan_addr_is_in_fake_stack(void* stack, void* address, void** begin,
                                                            void** end);
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
#endif

namespace takt::detail {
namespace {

// AddressSanitizer moves locals elsewhere, and remembers where their frame is.
std::uintptr_t place_on_stack(const volatile void* object) noexcept {
  void* address = const_cast<void*>(object);
#ifdef __ELF__
  if (void* stack = __asan_get_current_fake_stack ? __asan_get_current_fake_stack() : nullptr)
    if (void* frame = __asan_addr_is_in_fake_stack(stack, address, nullptr, nullptr)) address = frame;
#endif
  return reinterpret_cast<std::uintptr_t>(address);
}

}  // namespace

// The stack grows downwards. The context of a `make` may share its frame with the variables of the loop,
// so only a task's or a hook's is a sure border.
[[gnu::noinline]] void refuse_if_on_stack(const Context& spawning, std::size_t index,
                                          const volatile void* argument) {
  const Context* logic = spawning.outer;
  if (logic->runtime != spawning.runtime) return;
  while (!logic->task && logic->outer && logic->outer->runtime == spawning.runtime) logic = logic->outer;
  if (!logic->task && !logic->called) return;

  const volatile char here = 0;
  const auto is_local = [&](const volatile void* object) {
    return place_on_stack(object) > place_on_stack(&here) && place_on_stack(object) < place_on_stack(logic);
  };
  if (!is_local(argument) || is_local(spawning.scope)) return;
  fail("Argument " + std::to_string(index + 1) +
       " of this spawn() is a local variable, which is gone before the task starts, and the task takes it by "
       "reference. Take it by value.");
}

}  // namespace takt::detail
