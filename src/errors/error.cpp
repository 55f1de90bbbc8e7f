#include "takt/error.hpp"

#include <atomic>
#include <cstdlib>
#include <utility>

#include "base/exceptions.hpp"
#include "errors/function_names.hpp"
#include "takt/detail/tasks/running.hpp"

namespace takt {
namespace {

std::atomic<void (*)(std::string_view)> fatal_handler;

std::string place(const std::source_location& where) {
  if (where.line() == 0) return "an unknown place";
  return std::string{where.file_name()} + ":" + std::to_string(where.line());
}

std::string describe_awaits(const Failure& failure) {
  constexpr std::size_t shown_at_each_end = 32;
  const std::size_t depth = failure.awaits.size();
  std::string text;
  for (std::size_t i = 0; i < depth; ++i) {
    if (i == shown_at_each_end && depth > 2 * shown_at_each_end) {
      text += "\n  ... " + std::to_string(depth - (2 * shown_at_each_end)) + " more";
      i = depth - shown_at_each_end;
    }
    text += i == 0 ? "\n  in " : "\n  awaited by ";
    text += detail::plain_name(failure.awaits[i].function_name()) + " at " + place(failure.awaits[i]);
    if (i > 0 || !failure.exception) continue;
    text += failure.thrown_at.line() != 0 ? " (its last await)"
                                          : " (its last await; the line that threw is not known)";
  }
  return text;
}

std::string describe(const Failure& failure) {
  std::string text = (failure.is_condition ? "a condition" : "task '" + failure.task + "'") +
                     " failed in frame " + std::to_string(failure.frame) + ": " + failure.message;
  if (failure.exception && failure.thrown_at.line() != 0) text += "\n  thrown at " + place(failure.thrown_at);
  if (failure.is_condition) return text + "\n  declared at " + place(failure.spawned_at);
  if (failure.awaits.empty() && failure.spawned_at.line() == 0) return text;  // a scene's hook
  return text + describe_awaits(failure) + "\n  spawned at " + place(failure.spawned_at);
}

std::string describe(const std::vector<Failure>& failures) {
  std::string text;
  for (const Failure& failure : failures) text += (text.empty() ? "" : "\n") + describe(failure);
  return text;
}

}  // namespace

Error::Error(const std::string& message, std::source_location where)
    : std::runtime_error(message), where_(where) {}

Fault::Fault(std::vector<Failure> failures) : Error(describe(failures), {}), failures_(std::move(failures)) {}

void set_fatal_handler(void (*handler)(std::string_view)) noexcept { fatal_handler = handler; }

void detail::fail(std::string_view message, std::source_location where) {
  const Bookkeeping bookkeeping;  // the text may outlast the frame, in a Fault
  raise(Error{std::string{message}, where});
}

void detail::fatal(std::string_view message) noexcept {
  if (auto* handler = fatal_handler.load()) {
    handler(message);
  } else {
    log_error("takt: " + std::string{message});
  }
  std::abort();
}

}  // namespace takt
