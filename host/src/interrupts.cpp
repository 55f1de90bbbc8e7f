#include "interrupts.hpp"

#if defined(_WIN32) || defined(__EMSCRIPTEN__)  // where Ctrl+C ends the process at once, or there is none

namespace takt::host {

Interrupts::Interrupts() = default;
Interrupts::~Interrupts() = default;
bool Interrupts::asked() noexcept { return false; }
void Interrupts::pass_on() noexcept {}

}  // namespace takt::host

#else

#include <pthread.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <string_view>

#include "takt/detail/running.hpp"

namespace takt::host {
namespace {

constexpr unsigned patience_seconds = 2;

std::atomic<int> caught_signal = 0;
std::atomic<bool> loop_has_heard = false;
pthread_t stepping_thread;
struct sigaction earlier_alarm;

using SignalHandler = void (*)(int);

SignalHandler handler_of(int signal) noexcept {
  struct sigaction action{};
  sigaction(signal, nullptr, &action);
  return action.sa_handler;
}

void set_handler(int signal, SignalHandler handler, struct sigaction* earlier = nullptr) noexcept {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(signal, &action, earlier);
}

// The task may have been stopped inside `malloc` or a stream, so neither is used.
void name_the_stuck(const detail::Running& task) noexcept {
  const auto say = [](std::string_view text) {
    [[maybe_unused]] const auto written = write(STDERR_FILENO, text.data(), text.size());
  };
  if (task.serial == 0)
    return say(
        "Interrupted outside any task. Look for an endless loop in a scene's enter(), leave() or draw().\n");

  std::array<char, 16> line{};
  say("Interrupted in the task '");
  say(detail::raw_name_of(task));
  say("', spawned at ");
  say(task.spawned_at.file_name());
  say(":");
  say({line.data(), std::to_chars(line.data(), line.data() + line.size(), task.spawned_at.line()).ptr});
  say(". Its turn does not end. A loop needs a co_await that waits, such as takt::next_frame().\n");
}

void on_alarm(int /*signal*/) {
  if (pthread_equal(pthread_self(), stepping_thread) == 0) {
    pthread_kill(stepping_thread, SIGALRM);  // only that thread knows whose code it runs
    return;
  }
  const detail::Running task = detail::running();
  if (loop_has_heard && !task.runtime) {  // the host is still writing its files
    alarm(patience_seconds);
    return;
  }
  name_the_stuck(task);
  Interrupts::pass_on();
}

void on_interrupt(int signal) {
  const int saved_errno = errno;
  loop_has_heard = false;
  if (caught_signal.exchange(signal) == 0) {
    set_handler(SIGALRM, on_alarm, &earlier_alarm);
    alarm(patience_seconds);
  }
  errno = saved_errno;
}

}  // namespace

Interrupts::Interrupts() {
  stepping_thread = pthread_self();
  for (const int signal : {SIGINT, SIGTERM})
    if (handler_of(signal) == SIG_DFL) set_handler(signal, on_interrupt);
}

Interrupts::~Interrupts() {
  for (const int signal : {SIGINT, SIGTERM})
    if (handler_of(signal) == on_interrupt) set_handler(signal, SIG_DFL);
  if (caught_signal == 0) return;
  alarm(0);
  sigaction(SIGALRM, &earlier_alarm, nullptr);
  caught_signal = 0;
}

bool Interrupts::asked() noexcept {
  if (caught_signal == 0) return false;
  loop_has_heard = true;
  return true;
}

void Interrupts::pass_on() noexcept {
  if (caught_signal == 0) return;
  set_handler(caught_signal, SIG_DFL);
  static_cast<void>(std::raise(caught_signal));
}

}  // namespace takt::host

#endif
