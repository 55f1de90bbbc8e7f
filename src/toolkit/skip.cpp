#include "takt/skip.hpp"

#include "takt/waits.hpp"
#include "takt/world.hpp"
#include "tasks/runtime.hpp"

namespace takt {
namespace detail {
namespace {

constexpr std::int64_t longest_skip_in_seconds = 600;

struct SkipMarks {
  static constexpr std::string_view key = "skip";
  List<SkipMark> list;
};

// An `unskippable` that was paused when the skip began holds it up once it runs again.
bool is_skipping(Runtime& runtime) noexcept {
  return SkipMark::any_says(runtime, SkipMark::Says::skip) &&
         !SkipMark::any_says(runtime, SkipMark::Says::stop);
}

}  // namespace

SkipMark::SkipMark(Says says) : Member(nullptr), says_(says) {
  Runtime& runtime = *node().runtime;
  List<SkipMark>& marks = runtime.state->layers.get<SkipMarks>(*runtime.root).list;
  if (says == Says::stop) {
    for (SkipMark& mark : marks)
      if (mark.says_ == Says::skip) mark.says_ = Says::may_skip;
  }
  marks.push(*this);
}

Task<> SkipMark::obey(const Pulse& request) {
  Runtime& runtime = *node().runtime;
  for (;;) {
    co_await request;
    if (any_says(runtime, Says::stop)) continue;
    says_ = Says::skip;
    for (std::int64_t left = longest_skip_in_seconds * runtime.frames_per_second; says_ == Says::skip;
         --left) {
      if (left < 0) {
        fail(
            "A skipped sequence has not ended after ten minutes of frames. Where it waits for the player, "
            "write any(pressed, skipping()) to go on, or unskippable(...) to stop the skip.");
      }
      co_await next_frame();
    }
  }
}

bool SkipMark::any_says(Runtime& runtime, Says says) noexcept {
  const auto* marks = runtime.state->layers.find<SkipMarks>();
  if (!marks) return false;
  for (const SkipMark& mark : marks->list)
    if (mark.says_ == says && mark.visible()) return true;
  return false;
}

Skipping::operator bool() const { return is_skipping(runtime_of(current_node("takt::skipping()"))); }

}  // namespace detail

bool skipping(const World& world) { return detail::is_skipping(detail::runtime_of(world)); }

}  // namespace takt
