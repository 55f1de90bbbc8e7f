#include "explorer/crash_watch.hpp"

#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "explorer/runner.hpp"

#ifndef _WIN32
#define TAKT_POSIX_SIGNALS
#endif

namespace takt::detail::explorer {
namespace {

// Looks are counted, not timed, so a process that was suspended is not taken for stuck.
constexpr std::chrono::milliseconds between_looks{50};
constexpr int looks_until_stuck = 60;

struct FatalSignal {
  int number;
  const char* name;
};

constexpr std::array fatal_signals{
    FatalSignal{SIGSEGV, "SIGSEGV, a bad address or a stack overflow"},
    FatalSignal{SIGABRT, "SIGABRT, as from a failed assert"},
    FatalSignal{SIGFPE, "SIGFPE, as from a division by zero"},
    FatalSignal{SIGILL, "SIGILL, an illegal instruction"},
#ifdef TAKT_POSIX_SIGNALS
    FatalSignal{SIGBUS, "SIGBUS, a bad address"},
    FatalSignal{SIGTRAP, "SIGTRAP, a trap"},
#endif
};

constinit thread_local const Runner* blamed = nullptr;
std::atomic<bool> watch_exists = false;
std::atomic<int> crash_signal = 0;
std::atomic<const Runner*> crashed = nullptr;

// If the crash has left a lock of the heap taken, the watch never ends the process, and the signal does.
void on_fatal_signal(int signal) {
  if (blamed) {
    if (int none = 0; crash_signal.compare_exchange_strong(none, signal)) crashed = blamed;
    std::this_thread::sleep_for(std::chrono::seconds{10});
  }
  static_cast<void>(std::signal(signal, SIG_DFL));
  static_cast<void>(std::raise(signal));
}

constexpr int by_exit = -1;

void note_exit() {
  if (!blamed || !watch_exists) return;
  if (int none = 0; crash_signal.compare_exchange_strong(none, by_exit)) crashed = blamed;
  std::this_thread::sleep_for(std::chrono::seconds{10});
}

// A handler runs only once, and each thread may come to the same `exit`.
bool catch_exits() {
  constexpr int most_threads = 256;
  for (int thread = 0; thread < most_threads; ++thread) static_cast<void>(std::atexit(note_exit));
  return true;
}

}  // namespace

#ifdef TAKT_POSIX_SIGNALS

struct CrashWatch::Handlers {
  Handlers() {
    struct sigaction action{};
    action.sa_handler = on_fatal_signal;
    action.sa_flags = SA_ONSTACK;
    for (std::size_t i = 0; i < earlier.size(); ++i) sigaction(fatal_signals[i].number, &action, &earlier[i]);
  }
  ~Handlers() {
    for (std::size_t i = 0; i < earlier.size(); ++i) sigaction(fatal_signals[i].number, &earlier[i], nullptr);
  }

  std::array<struct sigaction, fatal_signals.size()> earlier{};
};

struct CrashWatch::Guard::SpareStack {
  SpareStack() {
    stack_t stack{};
    stack.ss_sp = bytes.data();
    stack.ss_size = bytes.size();
    sigaltstack(&stack, &earlier);
  }
  ~SpareStack() { sigaltstack(&earlier, nullptr); }

  std::array<std::byte, std::size_t{128} << 10U> bytes{};
  stack_t earlier{};
};

#else

struct CrashWatch::Handlers {
  Handlers() {
    for (std::size_t i = 0; i < earlier.size(); ++i)
      earlier[i] = std::signal(fatal_signals[i].number, on_fatal_signal);
  }
  ~Handlers() {
    for (std::size_t i = 0; i < earlier.size(); ++i) std::signal(fatal_signals[i].number, earlier[i]);
  }

  std::array<void (*)(int), fatal_signals.size()> earlier{};
};

struct CrashWatch::Guard::SpareStack {};

#endif

CrashWatch::CrashWatch(LastWords last_words) : last_words_(std::move(last_words)) {
  if (watch_exists.exchange(true))
    fail("Only one exploration at a time can have a crash handler. Run them one after another.");
  [[maybe_unused]] static const bool catches_exits = catch_exits();
  handlers_ = std::make_unique<Handlers>();
  thread_ = std::thread{[this] { look_on(); }};
}

CrashWatch::~CrashWatch() {
  {
    const std::scoped_lock lock{mutex_};
    stopping_ = true;
  }
  stopped_.notify_one();
  thread_.join();
  handlers_.reset();
  watch_exists = false;
}

void CrashWatch::blame(const Runner* runner) noexcept { blamed = runner; }

void CrashWatch::look_on() {
  std::unique_lock lock{mutex_};
  while (!stopped_.wait_for(lock, between_looks, [&] { return stopping_; })) {
    if (const Runner* runner = crashed) {
      if (crash_signal == by_exit) end_process(*runner, "the game called exit()");
      const auto signal = std::ranges::find(fatal_signals, crash_signal.load(), &FatalSignal::number);
      end_process(*runner, std::string{"the game crashed with "} + signal->name);
    }
    for (Watched& each : watched_) {
      const std::uint64_t pulse = each.runner->pulse();
      each.looks = std::exchange(each.pulse, pulse) == pulse && pulse % 2 == 1 ? each.looks + 1 : 0;
      if (each.looks == looks_until_stuck)
        end_process(*each.runner, "a frame has not ended after three seconds, as in an endless loop");
    }
  }
}

void CrashWatch::end_process(const Runner& runner, const std::string& what) const {
  attempt([&] { last_words_(runner, what); }, log_current_exception);
  static_cast<void>(std::fflush(nullptr));
  std::_Exit(1);
}

CrashWatch::Guard::Guard(CrashWatch* watch, const Runner& runner) : watch_(watch), runner_(runner) {
  if (!watch_) return;
  stack_ = std::make_unique<SpareStack>();
  const std::scoped_lock lock{watch_->mutex_};
  watch_->watched_.push_back({&runner});
}

CrashWatch::Guard::~Guard() {
  blame(nullptr);
  if (!watch_) return;
  const std::scoped_lock lock{watch_->mutex_};
  std::erase_if(watch_->watched_, [&](const Watched& each) { return each.runner == &runner_; });
}

}  // namespace takt::detail::explorer
