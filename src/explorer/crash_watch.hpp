#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace takt::detail::explorer {

class Runner;

/// A thread that looks on while runners play. If one crashes or its frame does not end, it calls `last_words`
/// and ends the process. The crashed thread only waits meanwhile, as a signal handler may do little else.
/// There can be one at a time.
class CrashWatch {
 public:
  using LastWords = std::function<void(const Runner& runner, const std::string& what)>;

  explicit CrashWatch(LastWords last_words);
  ~CrashWatch();

  /// While it lives, the runner is watched, and this thread's handlers run even if its stack overflows.
  /// It does nothing without a `watch`.
  class Guard {
   public:
    Guard(CrashWatch* watch, const Runner& runner);
    Guard(const Guard&) = delete;
    Guard& operator=(const Guard&) = delete;
    ~Guard();

   private:
    struct SpareStack;

    CrashWatch* watch_;
    const Runner& runner_;
    std::unique_ptr<SpareStack> stack_;
  };

  /// Says whose path a crash on this thread would be at the end of.
  static void blame(const Runner* runner) noexcept;

 private:
  struct Watched {
    const Runner* runner;
    std::uint64_t pulse = 0;
    int looks = 0;  // at that same pulse
  };
  struct Handlers;

  void look_on();
  [[noreturn]] void end_process(const Runner& runner, const std::string& what) const;

  LastWords last_words_;
  std::unique_ptr<Handlers> handlers_;
  std::mutex mutex_;
  std::condition_variable stopped_;
  bool stopping_ = false;
  std::vector<Watched> watched_;
  std::thread thread_;
};

}  // namespace takt::detail::explorer
