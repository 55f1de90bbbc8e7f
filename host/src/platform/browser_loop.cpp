#include "platform/loop.hpp"

#include <emscripten.h>

#include <utility>

#include "platform/browser.hpp"

// clang-format off
EM_JS(void, takt_started, (), { Module.page.started = true; })
EM_JS(bool, takt_ticking, (bool unseen), { return Module.page.ticking = !!unseen || !Module.page.blind; })
EM_JS(void, takt_ticked, (bool unseen), { Module.page.ticked(!!unseen); })
EM_JS(void, takt_ended, (int status), { Module.page.end(status); })
// clang-format on

namespace takt::host {
namespace {

std::function<std::optional<int>()> running;
bool unseen = false;

void run_tick(bool wants_no_picture) {
  unseen = wants_no_picture;
  if (!takt_ticking(unseen)) return;
  const std::optional<int> status = running();
  takt_ticked(unseen);
  if (!status) return;
  emscripten_cancel_main_loop();
  running = nullptr;
  takt_ended(*status);
}

}  // namespace

extern "C" EMSCRIPTEN_KEEPALIVE void takt_tick_unseen() { run_tick(true); }

bool browser::tick_is_unseen() { return unseen; }

// A page is drawn only after the program has left the stack. But a game's functions may refer to the locals
// of `main`, which a return or an exception would destroy. A trap runs no destructor and leaves the stack
// pointer where it is, so they live on. The page expects this one.
int loop(std::function<std::optional<int>()> tick) {
  running = std::move(tick);
  emscripten_set_main_loop([] { run_tick(false); }, 0, false);
  takt_started();
  __builtin_trap();
}

}  // namespace takt::host
