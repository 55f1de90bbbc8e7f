#include "takt/detail/world/fingerprint.hpp"

#include <map>
#include <string_view>

#include "heap/block.hpp"
#include "scopes/scope_tree.hpp"
#include "takt/detail/base/mix.hpp"
#include "takt/detail/tasks/promise.hpp"
#include "takt/world.hpp"
#include "tasks/button_names.hpp"
#include "tasks/runtime.hpp"

namespace takt {
namespace detail {
namespace {

/// Walks over what a task waits for. Forks nest to any depth, so it does not recurse.
class WaitWalk {
 public:
  explicit WaitWalk(std::int64_t now) noexcept : now_(now) {}

  std::uint64_t digest_of(const TaskRecord& task) {
    std::uint64_t sum = 1 + static_cast<std::uint64_t>(task.phase);
    for (const Wait* wait = task.wait; wait; wait = next()) {
      const Awaited awaited = wait->describe(task.scope->clock, now_);
      sum = mixed(
          sum, (static_cast<std::uint64_t>(awaited.count) << 8U) | static_cast<std::uint8_t>(awaited.kind));
      if (awaited.kind >= Awaited::Kind::held && awaited.kind <= Awaited::Kind::released && awaited.subject) {
        const auto& button = *static_cast<const ButtonId*>(awaited.subject);
        sum = mixed(sum, (button.seat * 256U) + button.action);
      }
      for (std::size_t index = 0; const Wait* part = wait->part(index); ++index) later_.push_back(part);
      if (!wait->is_fork) continue;
      for (const Line& branch : static_cast<const Fork*>(wait)->branches) {
        sum = mixed(sum, (branch.top ? 1U : 0U) + (branch.wait ? 2U : 0U));
        if (branch.wait) later_.push_back(branch.wait);
      }
    }
    return sum;
  }

 private:
  const Wait* next() noexcept {
    if (later_.empty()) return nullptr;
    const Wait* wait = later_.back();
    later_.pop_back();
    return wait;
  }

  std::int64_t now_;
  std::vector<const Wait*> later_;
};

bool is_takts(const std::source_location& where) noexcept {
  return std::string_view{where.file_name()}.find("include/takt/") != std::string_view::npos;
}

std::string name_of_task(const Runtime& runtime, const Part& part) {
  const TaskRecord* task = runtime.state->tasks.find(part.number, part.serial);
  std::string name = "the task '" + (task ? name_of(*task) : plain_name(part.where.function_name())) + "'";
  if (part.where.line() == 0 || is_takts(part.where)) return name;
  return name + ", at " + part.where.file_name() + ":" + std::to_string(part.where.line()) + ",";
}

// " in 'Level'" for each scope and signal that lies below a scope with a name.
std::map<const void*, std::string> places_in(const Runtime& runtime) {
  std::map<const void*, std::string> places;
  for_each_scope_downwards(*runtime.root, [&](const ScopeNode& scope) {
    const std::string place =
        name_of(scope).empty() ? places[scope.parent] : " in '" + std::string{name_of(scope)} + "'";
    places[&scope] = place;
    for (const Member& member : scope.members) places[&member] = place;
  });
  return places;
}

}  // namespace

// Signals count in any order: a load makes them in another order than play did.
std::uint64_t fingerprint_of(const World& world, Parts* parts) {
  const Runtime& runtime = runtime_of(world);
  if (is_entered(runtime))
    fail("fingerprint() was called by the world's own code. Call it from the loop, between steps.");
  const std::int64_t now = world.frame();
  std::uint64_t sum = mixed(0, static_cast<std::uint64_t>(now));

  WaitWalk waits{now};
  for (const RunQueue& queue : runtime.state->scheduler.queues()) {
    for (std::size_t place = 0; place < queue.size(); ++place) {
      const auto* task = static_cast<const TaskRecord*>(queue.task_at(place));
      if (!task) continue;
      const std::uint64_t digest = waits.digest_of(*task);
      sum = mixed(sum, digest);
      if (parts)
        parts->push_back({.digest = digest,
                          .number = task->index,
                          .serial = task->serial,
                          .where = task->top ? task->top->where : task->site});
    }
  }

  std::uint64_t signals = 0;
  for_each_scope_downwards(*runtime.root, [&](const ScopeNode& scope) {
    const std::uint64_t digest =
        mixed(scope.random + (scope.clock.paused() ? 1 : 0), bits_of(scope.clock.speed()));
    sum = mixed(sum, digest);
    if (parts) parts->push_back({.digest = digest, .kind = Part::Kind::scope, .subject = &scope});
    for (const Member& member : scope.members) {
      const Member::Print print = member.may_print() ? member.print() : Member::Print{};
      if (!print.type) continue;
      signals += mixed(1, print.digest);
      if (parts)
        parts->push_back(
            {.digest = print.digest, .kind = Part::Kind::signal, .subject = &member, .label = print.type});
    }
  });
  return mixed(sum, signals);
}

std::vector<Reading> named(const World& world, std::span<const Part> parts) {
  const Runtime& runtime = runtime_of(world);
  std::map<const void*, std::string> places = places_in(runtime);
  const auto name = [&](const Part& part) -> std::string {
    switch (part.kind) {
      case Part::Kind::task: return name_of_task(runtime, part);
      case Part::Kind::scope: return "the random stream or the clock of a scope" + places[part.subject];
      case Part::Kind::call:
        return "drawing call " + std::to_string(part.number) + " of " +
               text_of_label(static_cast<const char*>(part.subject)) + ", " + part.label + "(),";
      case Part::Kind::signal: break;
    }
    const WatchEntry* watch = runtime.state->watches.find(part.subject);
    return (watch ? "the signal '" + std::string{watch->name} + "'" : "a " + text_of_label(part.label)) +
           places[part.subject];
  };
  std::vector<Reading> all;
  for (const bool scopes : {false, true})  // which say least about the cause
    for (const Part& part : parts)
      if ((part.kind == Part::Kind::scope) == scopes) all.push_back({name(part), part.digest});
  return all;
}

std::string name_difference(std::span<const Reading> ours, std::span<const Reading> theirs) {
  std::vector<const Reading*> left;
  std::vector<const Reading*> right;
  for (const Reading& each : ours) left.push_back(&each);
  for (const Reading& each : theirs) right.push_back(&each);

  // Many parts are alike, so those that also share a name are paired first.
  for (const bool by_name : {true, false}) {
    using Key = std::pair<std::uint64_t, std::string_view>;
    const auto key = [&](const Reading* part) {
      const auto* digest = std::get_if<std::uint64_t>(&part->value);
      return Key{digest ? *digest : 0, by_name ? std::string_view{part->name} : ""};
    };
    std::map<Key, std::ptrdiff_t> unpaired;
    std::map<Key, std::ptrdiff_t> paired;
    for (const Reading* part : right) ++unpaired[key(part)];
    std::erase_if(left,
                  [&](const Reading* part) { return unpaired[key(part)]-- > 0 && ++paired[key(part)] > 0; });
    std::erase_if(right, [&](const Reading* part) { return paired[key(part)]-- > 0; });
  }
  if (left.empty() && right.empty())
    return ours.empty() || std::ranges::equal(ours, theirs, {}, &Reading::value, &Reading::value)
               ? ""
               : "the order of the tasks or the drawing calls differs";
  const bool extra = left.size() != right.size();
  const std::vector<const Reading*>& more = left.size() >= right.size() ? left : right;
  return more.front()->name + (extra ? " differs, or is only in one of them" : " differs");
}

}  // namespace detail

std::uint64_t World::fingerprint() const { return detail::fingerprint_of(*this, nullptr); }

}  // namespace takt
