#include "platform/last_chance.hpp"

#include <cstdlib>
#include <thread>
#include <utility>

#include "platform/sdl.hpp"

#ifdef _WIN32
#include <SDL_syswm.h>
#endif

namespace takt::host {
namespace {

std::function<void()> store_progress;
std::thread::id storing_thread;

// SDL calls a watch from within the window's procedure, before Windows has its answer.
int watch_for_the_end(void* /*data*/, SDL_Event* event) {
  bool ends = event->type == SDL_APP_TERMINATING;
#ifdef _WIN32
  const UINT message = event->type == SDL_SYSWMEVENT ? event->syswm.msg->msg.win.msg : 0;
  ends = ends || message == WM_QUERYENDSESSION || message == WM_ENDSESSION;
#endif
  if (ends) LastChance::take();
  return 0;
}

}  // namespace

LastChance::LastChance(std::function<void()> store) {
  store_progress = std::move(store);
  storing_thread = std::this_thread::get_id();
  [[maybe_unused]] static const int registered = std::atexit(take);
#ifdef _WIN32
  SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
#endif
  SDL_AddEventWatch(watch_for_the_end, nullptr);
}

LastChance::~LastChance() {
  SDL_DelEventWatch(watch_for_the_end, nullptr);
  store_progress = nullptr;
}

void LastChance::take() {
  if (std::this_thread::get_id() == storing_thread && store_progress) store_progress();
}

}  // namespace takt::host
