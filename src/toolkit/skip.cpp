#include "takt/skip.hpp"

#include "takt/waits.hpp"
#include "takt/world.hpp"
#include "tasks/runtime.hpp"

namespace takt {
namespace detail {

/// Each mark that says more than `may_skip` is in one of these, so no question needs a search.
struct SkipMarks {
  static constexpr std::string_view key = "skip";

  List<SkipMark> skips;
  List<SkipMark> paused_skips;
  List<SkipMark> stops;  // without those that are paused
};

namespace {

constexpr std::int64_t longest_skip_in_seconds = 600;

// An `unskippable` that was paused when the skip began holds it up once it runs again.
bool is_skipping(const Runtime& runtime) noexcept {
  const auto* marks = runtime.state->layers.find<SkipMarks>();
  return marks && !marks->skips.empty() && marks->stops.empty();
}

}  // namespace

SkipMark::SkipMark(Says says)
    : Member(nullptr), marks_(node().runtime->state->layers.get<SkipMarks>(*node().runtime->root)) {
  if (says == Says::stop) {
    for (const List<SkipMark>* skips : {&marks_.skips, &marks_.paused_skips})
      while (SkipMark* mark = skips->front()) mark->say(Says::may_skip);
  }
  say(says);
}

void SkipMark::say(Says says) noexcept {
  says_ = says;
  Link<SkipMark>::unlink();
  if (says == Says::skip) (visible() ? marks_.skips : marks_.paused_skips).push(*this);
  if (says == Says::stop && visible()) marks_.stops.push(*this);
}

Task<> SkipMark::obey(const Pulse& request) {
  Runtime& runtime = *node().runtime;
  for (;;) {
    co_await request;
    if (!marks_.stops.empty()) continue;
    say(Says::skip);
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

Skipping::operator bool() const { return is_skipping(runtime_of(current_node("takt::skipping()"))); }

}  // namespace detail

bool skipping(const World& world) { return detail::is_skipping(detail::runtime_of(world)); }

}  // namespace takt
