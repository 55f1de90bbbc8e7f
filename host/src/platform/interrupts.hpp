#pragma once

namespace takt::host {

/// While it lives, Ctrl+C, SIGTERM and the closing of the terminal or a pipe only ask the loop to stop, so
/// that the game is saved and the run's files are closed. If the game's code does not return within two
/// seconds, the process ends and names the task. A signal that the program handles or ignores itself is left
/// to it. Make it on the thread that steps, one at a time.
class Interrupts {
 public:
  Interrupts();
  Interrupts(const Interrupts&) = delete;
  Interrupts& operator=(const Interrupts&) = delete;
  ~Interrupts();

  /// For the loop, which must then stop.
  [[nodiscard]] static bool asked() noexcept;
  /// If there was a signal, ends the process by it, so that a shell's loop or a build stops too.
  static void pass_on() noexcept;
};

}  // namespace takt::host
