#include "takt/skip.hpp"

#include "takt/detail/tasks/promise.hpp"
#include "takt/map.hpp"
#include "takt/waits.hpp"
#include "takt/world.hpp"
#include "tasks/runtime.hpp"
#include "tasks/turn.hpp"

namespace takt {
namespace detail {

/// Each mark that says more than `may_skip` is in one of these, so no question needs a search.
struct SkipMarks {
  static constexpr std::string_view key = "skip";

  List<SkipMark> skips;
  List<SkipMark> paused_skips;
  List<SkipMark> stops;  // without those that are paused
  map<const void*, SkipMark*> by_owner;
  std::int64_t handed_back =
      -1;  // the frame after which a skipped scene left, and its asker was still paused
};

namespace {

constexpr std::int64_t longest_skip_in_seconds = 600;

// An `unskippable` that was paused when the skip began holds it up once it runs again.
bool is_skipping(const Runtime& runtime) noexcept {
  const auto* marks = runtime.state->layers.find<SkipMarks>();
  if (!marks || !marks->stops.empty()) return false;
  return !marks->skips.empty() ||
         (marks->handed_back == runtime.state->scheduler.frame() && !marks->paused_skips.empty());
}

SkipMarks& marks_of(const ScopeNode& scope) {
  return scope.runtime->state->layers.get<SkipMarks>(*scope.runtime->root);
}

}  // namespace

SkipMark::SkipMark(Says says, const Pulse* request)
    : Member(nullptr), marks_(marks_of(node())), request_(request), owner_(watch_owner()) {
  marks_.by_owner.emplace(owner_, this);
  if (says == Says::stop) {
    for (const List<SkipMark>* skips : {&marks_.skips, &marks_.paused_skips})
      while (SkipMark* mark = skips->front()) mark->say(Says::may_skip);
  }
  say(says);
}

SkipMark::SkipMark(SkipMark& asking, Scope& scene)
    : Member(&scene), marks_(asking.marks_), request_(asking.request_), owner_(&node()), above_(&asking) {
  marks_.by_owner.emplace(owner_, this);
  if (asking.below_) asking.below_->above_ = nullptr;
  asking.below_ = this;
  say(asking.says_);
}

SkipMark::~SkipMark() {
  marks_.by_owner.erase(owner_);
  if (below_) below_->above_ = nullptr;
  if (!above_) return;
  above_->below_ = nullptr;
  if (says_ == Says::skip) marks_.handed_back = node().runtime->state->scheduler.frame();
}

// One that is skipping counts before one that only may.
SkipMark* SkipMark::enclosing() {
  const Context& context = *current_context;
  const auto* marks = context.runtime->state->layers.find<SkipMarks>();
  if (!marks || !context.task || rules_before(Rules::version_3)) return nullptr;
  SkipMark* found = nullptr;
  const auto meet = [&](const void* owner) {
    const auto mark = marks->by_owner.find(owner);
    if (mark != marks->by_owner.end() && (!found || mark->second->says_ > found->says_)) found = mark->second;
  };
  for (const Line* line = &running_line(context); line; line = line->fork ? line->fork->parent : nullptr)
    for (const Promise* promise = line->top; promise; promise = promise->caller) meet(promise);
  for (const ScopeNode* scope = context.task->scope; scope; scope = scope->parent) meet(scope);
  return found && found->says_ != Says::stop ? found : nullptr;
}

void SkipMark::pass_into(Scope& scene) {
  scene.spawn({.name = "skippable", .phase = Phase::input}, &SkipMark::obey,
              &scene.make<SkipMark>(*this, scene));
}

void SkipMark::say(Says says) noexcept {
  says_ = says;
  Link<SkipMark>::unlink();
  if (says == Says::skip) (visible() ? marks_.skips : marks_.paused_skips).push(*this);
  if (says == Says::stop && visible()) marks_.stops.push(*this);
}

Task<> SkipMark::obey() {
  Runtime& runtime = *node().runtime;
  if (owner_ == &node() && !above_) co_return;  // the asker has ended, and perhaps its request with it
  for (;;) {
    if (says_ != Says::skip) {
      const auto cause = co_await any(*request_, begun_below_);
      if (cause.index() == 0 && marks_.stops.empty()) say(Says::skip);
    }
    for (SkipMark* mark = above_; mark && says_ == Says::skip; mark = mark->above_) {
      if (mark->says_ != Says::skip) mark->begun_below_.emit();
      mark->say(Says::skip);
    }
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
