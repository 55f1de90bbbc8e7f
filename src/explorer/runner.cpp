#include "explorer/runner.hpp"

#include <algorithm>
#include <ranges>
#include <variant>

#include "explorer/crash_watch.hpp"
#include "takt/check.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail::explorer {
namespace {

constexpr std::size_t frames_between_snapshots = 256;

// "hp is -3" and "hp is 12.5" are one fault. "door1" and "door2" are names, and stay apart.
std::string without_numbers(std::string_view message) {
  const auto digit = [](char c) { return c >= '0' && c <= '9'; };
  const auto letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; };
  std::string text;
  for (std::size_t at = 0; at < message.size();) {
    const char c = message[at];
    if (digit(c) && (text.empty() || !(letter(text.back()) || digit(text.back())))) {
      at = message.find_first_not_of("0123456789abcdefx.+-", at);
    } else {
      if (c != '-') text += c;
      ++at;
    }
  }
  return text;
}

Hit hit_of(const Failure& failure) {
  const std::string function = failure.awaits.empty() ? failure.task : failure.awaits.front().function_name();
  const std::string origin =
      failure.thrown_at.line() == 0
          ? function
          : std::string{failure.thrown_at.file_name()} + ':' + std::to_string(failure.thrown_at.line());
  return {origin + '\n' + without_numbers(failure.message), Fault{{failure}}.what()};
}

}  // namespace

Runner::Runner(std::unique_ptr<Subject> subject, const ExploreOptions& options,
               std::atomic<std::size_t>& path_bytes)
    : subject_(std::move(subject)),
      world_(subject_->world()),
      options_(options),
      path_bytes_(path_bytes),
      sites_(world_),
      plain_(world_, [this](const Tick& tick) { subject_->step(tick.move, tick.deliveries()); }),
      trail_(std::make_shared<Stretch>(Spot{}, path_bytes)) {
  rewinding([&] { world_.snapshot(start_); });
  const Runtime& runtime = runtime_of(world_);
  tracks_ = start_.size() > runtime.arena.used() + runtime.held.saved_size();
  world_.on_fault([this](const Fault& fault) {
    for (const Failure& failure : fault.failures()) hits_.push_back(hit_of(failure));
  });
}

// The scenes leave from the state in which the search found them.
Runner::~Runner() {
  world_.on_fault([](const Fault& /*as it is torn down*/) {});
  attempt([&] { world_.restore(start_); }, [] {});
}

void Runner::reset_tracked() {
  stands_at_end_ = false;
  rewinding([&] {
    world_.restore(start_);
    subject_->reset_tracked();
  });
}

bool Runner::go_to(const Spot& spot) {
  checked_.reset();  // it remembers another past
  if (std::exchange(stands_at_end_, false) && spot.stretch == trail_ && spot.depth == trail_->end()) {
    keep(spot);
    trail_ = std::make_shared<Stretch>(spot, path_bytes_);
    if (options_.check) begin_checking();
    return true;
  }
  std::vector<const Spot*> way;
  const Kept* kept = nullptr;
  for (const Spot* each = &spot; each->stretch && !kept; each = &each->stretch->from()) {
    way.push_back(each);
    kept = nearest_kept(*each);
  }
  rewinding([&] { world_.restore(kept ? kept->snapshot : start_); });
  trail_ = std::make_shared<Stretch>(kept ? kept->spot : Spot{}, path_bytes_);
  hits_.clear();

  std::size_t depth = trail_->end();
  std::size_t unsaved = 0;
  for (const Spot* each : way | std::views::reverse) {
    while (depth < each->depth) {
      if (!run(plain_, each->stretch->after(depth++))) return false;
      if (++unsaved < frames_between_snapshots && depth < spot.depth) continue;
      keep({each->stretch, depth});
      unsaved = 0;
    }
  }
  if (trail_->from().depth != spot.depth) trail_ = std::make_shared<Stretch>(spot, path_bytes_);
  if (options_.check) begin_checking();
  return true;
}

void Runner::begin_checking() { checked_ = checked(plain_); }

template <class Fn>
bool Runner::try_out(Trial trial, Fn fn) {
  CrashWatch::blame(this);
  beat();
  attempt(fn, [&] { note_exception(trial); });
  beat();
  return hits_.empty();
}

// Another world would write to the same tracked state.
bool Runner::examine(Trial trial) {
  if (trial == Trial::draw) return try_out(trial, [&] { subject_->draw(); });
  if (trial != Trial::save || tracks_) return true;
  const auto after_frame = [&] {
    ++frames_;
    beat();
    beat();
  };
  return try_out(trial, [&] { subject_->save_and_load(here(), after_frame); });
}

std::span<const Glimpse> Runner::picture() {
  picture_.clear();
  if (can_go_on()) try_out(Trial::draw, [&] { subject_->glimpse(picture_); });
  return picture_;
}

bool Runner::step(const Tick& tick) { return run(checked_ ? *checked_ : plain_, tick); }

bool Runner::step_anew(const Move& move) {
  std::vector<Delivery> arrived = subject_->collect();
  if (arrived.empty()) return step({move});
  return step({move, std::make_shared<const std::vector<Delivery>>(std::move(arrived))});
}

bool Runner::run(const Stepper<Tick>& stepper, const Tick& tick) {
  CrashWatch::blame(this);
  hits_.clear();
  trail_->add(tick);
  ++frames_;
  beat();
  bool threw = false;
  attempt(
      [&] {
        stepper.step(tick, {});
        if (hits_.empty() && at_goal()) hits_.emplace_back();
      },
      [&] {
        threw = true;
        note_exception(checked_ ? Trial::rollback : Trial::none);
      });
  beat();
  if (threw) rewinding([&] { static_cast<void>(world_.snapshot()); });  // the check's refusal is no finding
  return stands_at_end_ = can_go_on();
}

// In a catch block, for what is not a task's failure.
void Runner::note_exception([[maybe_unused]] Trial trial) {
#ifdef __cpp_exceptions
  stands_at_end_ = false;
  const std::string message = message_of(std::current_exception());
  const std::string frame = "frame " + std::to_string(world_.frame());
  if (trial == Trial::save) {
    return hits_.push_back({"save\n" + without_numbers(message),
                            "a game that is saved in " + frame + " does not load as it was: " + message,
                            trial});
  }
  try {
    throw;
  } catch (const Divergence& divergence) {
    const auto& difference = divergence.difference();
    hits_.push_back({"divergence\n" + (difference ? difference->name : ""), message, trial});
  } catch (const Fault& fault) {  // of `draw`
    for (const Failure& failure : fault.failures()) hits_.emplace_back(hit_of(failure)).trial = trial;
  } catch (...) {
    hits_.push_back(
        {"step\n" + without_numbers(message), "the step to " + frame + " threw: " + message, trial});
  }
#endif
}

bool Runner::at_goal() {
  if (options_.goal.empty()) return false;
  if (const WorldView view{world_}; goal_revision_ != view.watch_revision()) {
    goal_revision_ = view.watch_revision();
    goal_watches_ = view.watches();
    std::erase_if(goal_watches_, [&](const WatchView& watch) { return watch.name() != options_.goal; });
    met_goal_watch_ |= !goal_watches_.empty();
  }
  return std::ranges::any_of(goal_watches_, [](const WatchView& watch) {
    return std::visit([](auto value) { return value != decltype(value){}; }, watch.value());
  });
}

Runner::Key Runner::key_of(const Spot& spot) noexcept {
  return {reinterpret_cast<std::uintptr_t>(spot.stretch.get()), spot.depth};
}

const Runner::Kept* Runner::nearest_kept(const Spot& spot) {
  auto found = index_.upper_bound(key_of(spot));
  if (found == index_.begin()) return nullptr;
  --found;
  if (found->second->spot.stretch != spot.stretch) return nullptr;
  kept_.splice(kept_.begin(), kept_, found->second);
  return &kept_.front();
}

void Runner::keep(const Spot& spot) {
  const std::size_t wanted = kept_.empty() ? start_.capacity() : kept_.front().snapshot.capacity();
  Snapshot reused;
  while (!kept_.empty() && kept_bytes_ + wanted > budget_) {
    kept_bytes_ -= kept_.back().snapshot.capacity();
    reused = std::move(kept_.back().snapshot);
    index_.erase(key_of(kept_.back().spot));
    kept_.pop_back();
  }
  rewinding([&] { world_.snapshot(reused); });
  kept_bytes_ += reused.capacity();
  kept_.push_front({spot, std::move(reused)});
  index_[key_of(spot)] = kept_.begin();
}

}  // namespace takt::detail::explorer
