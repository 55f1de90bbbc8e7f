#include "platform/interrupts.hpp"

#ifdef __EMSCRIPTEN__

#include "platform/browser.hpp"

namespace takt::host {

Interrupts::Interrupts() = default;
Interrupts::~Interrupts() = default;
bool Interrupts::asked() noexcept { return browser::asks_to_stop(); }
void Interrupts::pass_on() noexcept {}

}  // namespace takt::host

#elif defined(_WIN32)

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <atomic>

namespace takt::host {
namespace {

std::atomic<bool> console_ends = false;

// This has a thread of its own. Once it returns, Windows ends the process, if the loop has not by then.
BOOL WINAPI on_console_event(DWORD /*event*/) {
  console_ends = true;
  Sleep(4000);
  return FALSE;
}

}  // namespace

Interrupts::Interrupts() { SetConsoleCtrlHandler(on_console_event, TRUE); }
Interrupts::~Interrupts() = default;  // to remove the handler would wait for it
bool Interrupts::asked() noexcept { return console_ends; }
void Interrupts::pass_on() noexcept {
  if (console_ends) ExitProcess(STATUS_CONTROL_C_EXIT);
}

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

#include "takt/detail/tasks/running.hpp"

namespace takt::host {
namespace {

constexpr unsigned patience_seconds = 2;
constexpr std::array ending_signals{SIGINT, SIGTERM, SIGHUP, SIGPIPE};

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

// The write then fails, as on a full disk.
void on_file_too_large(int /*signal*/) {}

void on_interrupt(int signal) {
  const int saved_errno = errno;
  // A terminal that closes sends these more than once, and nobody is there to be impatient.
  if (caught_signal == 0 || signal == SIGINT || signal == SIGTERM) loop_has_heard = false;
  if (caught_signal.exchange(signal) == 0) {
    set_handler(SIGALRM, on_alarm, &earlier_alarm);
    alarm(patience_seconds);
  }
  errno = saved_errno;
}

}  // namespace

Interrupts::Interrupts() {
  stepping_thread = pthread_self();
  for (const int signal : ending_signals)
    if (handler_of(signal) == SIG_DFL) set_handler(signal, on_interrupt);
  if (handler_of(SIGXFSZ) == SIG_DFL) set_handler(SIGXFSZ, on_file_too_large);
}

Interrupts::~Interrupts() {
  for (const int signal : ending_signals)
    if (handler_of(signal) == on_interrupt) set_handler(signal, SIG_DFL);
  if (handler_of(SIGXFSZ) == on_file_too_large) set_handler(SIGXFSZ, SIG_DFL);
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
