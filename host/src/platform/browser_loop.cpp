#include "platform/loop.hpp"

#include <emscripten.h>

#include <utility>

// clang-format off
EM_JS(void, takt_started, (), { Module.page.started = true; })
EM_JS(bool, takt_ticking, (), { return Module.page.ticking = !Module.page.blind; })
EM_JS(void, takt_ticked, (), { Module.page.ticked(); })
EM_JS(void, takt_ended, (int status), { Module.page.end(status); })
// clang-format on

namespace takt::host {

// A page is drawn only after the program has left the stack. But a game's functions may refer to the locals
// of `main`, which a return or an exception would destroy. A trap runs no destructor and leaves the stack
// pointer where it is, so they live on. The page expects this one.
int loop(std::function<std::optional<int>()> tick) {
  static std::function<std::optional<int>()> running;
  running = std::move(tick);
  const auto each_picture = [] {
    if (!takt_ticking()) return;
    const std::optional<int> status = running();
    takt_ticked();
    if (!status) return;
    emscripten_cancel_main_loop();
    running = nullptr;
    takt_ended(*status);
  };
  emscripten_set_main_loop(each_picture, 0, false);
  takt_started();
  __builtin_trap();
}

}  // namespace takt::host
