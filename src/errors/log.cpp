#include "takt/log.hpp"

#include <atomic>
#include <cstdio>
#include <string>

#include "base/exceptions.hpp"
#include "base/utf8.hpp"
#include "takt/detail/tasks/running.hpp"

namespace takt {
namespace detail {

// Not private to this file, since a scene library shares it with the host, as it does `current_context`.
[[gnu::visibility("default")]] constinit std::atomic<LogHandler> log_handler = nullptr;

void write_log(LogLevel level, std::string_view text) noexcept {
  const Bookkeeping bookkeeping;
  const auto write = [&] {
    const std::string safe = printable(text, "\n");  // it may quote a file, a peer or a task's name
    if (const LogHandler handler = log_handler) return handler(level, safe);
    std::fprintf(stderr, "%s\n", safe.c_str());
  };
  attempt(write, [] {});
}

}  // namespace detail

void set_log_handler(LogHandler handler) noexcept { detail::log_handler = handler; }

}  // namespace takt
