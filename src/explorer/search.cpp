#include "explorer/search.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <deque>
#include <limits>
#include <mutex>
#include <set>
#include <thread>
#include <utility>

#include "explorer/crash_watch.hpp"
#include "explorer/searcher.hpp"
#include "explorer/shortener.hpp"
#include "takt/defer.hpp"
#include "takt/detail/base/text.hpp"

namespace takt::detail::explorer {
namespace {

using WallClock = std::chrono::steady_clock;

constexpr Seconds between_reports{0.1};
constexpr std::size_t fewest_snapshots = 8;  // that a thread's share of the memory must hold
// A goal that names no watch after this long is taken for a mistake, if the search is limited by time.
constexpr Seconds time_to_meet_the_goal{5};
// The frames that shortening may run, for each frame of the way, and in all.
constexpr double shortening_effort = 1000;
constexpr double least_shortening = 100'000;
constexpr double most_shortening = 20'000'000;

void check_options(const ExploreOptions& options) {
  if (!options.time && !options.frames) fail("Exploring needs an end. Set ExploreOptions::time or frames.");
  if ((options.time && !(options.time->count() >= 0)) || options.frames.value_or(0) < 0)
    fail("ExploreOptions::time and frames must be numbers, and not negative.");
  if (options.fault_limit < 1) fail("ExploreOptions::fault_limit must be at least 1.");
  if (options.threads < 0 || options.threads > 256) fail("ExploreOptions::threads must be from 0 to 256.");
  if (options.hints.position.size() > 3) fail("ExploreHints::position takes at most three watches.");
  for (const ExploreHints::Grid& grid : options.hints.position)
    if (!std::isfinite(grid.step) || grid.step <= 0)
      fail("The hint for " + in_quotes(grid.watch) + " needs a step above zero.");
}

class Search {
 public:
  Search(const MakeSubject& make, const Repertoire& repertoire, const ExploreOptions& options,
         const CrashHandler<Path>& on_crash)
      : make_(make), repertoire_(repertoire), options_(options) {
    if (on_crash)
      crash_watch_.emplace([this, &on_crash](const Runner& runner, const std::string& what) {
        on_crash(after_crash(runner, what));
      });
    hire();
  }

  Exploration<Path> run(const std::function<void(const Finding<Path>&)>& with_fresh_state) {
    search();
    Exploration<Path> result;
    result.search = progress();
    describe(result);
    while (workers_.size() > 1) workers_.pop_back();

    shortening_ = true;
    if (options_.time) {
      const Seconds least = std::max(*options_.time / 4, Seconds{1});
      shortening_ends_ = std::max(*options_.time, elapsed() + least);
    }
    for (std::size_t index = 0; index < reached_.size(); ++index) {
      Finding<Path> finding = finish(reached_[index], reached_.size() - index);
      workers_.front().runner.reset_tracked();
      if (with_fresh_state) with_fresh_state(finding);
      file(std::move(finding), result);
    }
    return result;
  }

 private:
  struct Worker {
    Worker(Search& all, std::size_t index)
        : runner(all.make_(), all.options_, all.path_bytes_),
          searcher(runner, all.repertoire_, all.options_.hints, mixed(all.options_.seed, index),
                   [&all, this] { return all.go_on(*this); }) {}

    Runner runner;
    Searcher searcher;
    std::int64_t counted_frames = 0, counted_states = 0;
    std::size_t news_read = 0;
    std::size_t least_memory = 0;  // that thinning out has left
    std::exception_ptr error;
  };

  [[nodiscard]] Seconds elapsed() const { return WallClock::now() - began_; }
  [[nodiscard]] CrashWatch* crash_watch() { return crash_watch_ ? &*crash_watch_ : nullptr; }
  [[nodiscard]] ExploreProgress progress() const {
    return {elapsed(), frames_, states_, faults_, shortening_};
  }

  // Half of the memory is for snapshots, and half for the archives and their paths.
  void hire() {
    const Runner& first = workers_.emplace_back(*this, 0).runner;
    const std::size_t needed = 2 * fewest_snapshots * first.snapshot_size();
    if (needed > options_.memory_budget)
      fail("Exploring this game needs a memory budget of at least " + std::to_string(needed) +
           " bytes, and has " + std::to_string(options_.memory_budget) +
           ". Raise ExploreOptions::memory_budget.");
    std::size_t count =
        options_.threads != 0 ? static_cast<unsigned>(options_.threads) : std::thread::hardware_concurrency();
    count = std::clamp<std::size_t>(count, 1, options_.memory_budget / needed);
    while (workers_.size() < count && !first.tracks_outside_state())
      workers_.emplace_back(*this, workers_.size());
    for (Worker& worker : workers_)
      worker.runner.set_snapshot_budget(options_.memory_budget / 2 / workers_.size());
  }

  void search() {
    if (workers_.front().runner.at_goal()) return reached_.push_back({});
    if (workers_.front().runner.subject().finished()) fail("The game is over where the search should start.");
    const auto work = [this](Worker& worker) {
      attempt([&] { search_with(worker); }, [&] { worker.error = std::current_exception(); });
      over_ = true;
    };
    {
      std::vector<std::thread> threads;
      const auto join = defer([&] {
        over_ = true;
        for (std::thread& thread : threads) thread.join();
      });
      for (std::size_t index = 1; index < workers_.size(); ++index)
        threads.emplace_back(work, std::ref(workers_[index]));
      work(workers_.front());
    }
    for (const Worker& worker : workers_)
      if (worker.error) std::rethrow_exception(worker.error);
    if (!options_.goal.empty() && !met_goal_watch_ && !stopped_ && faults_ == 0) refuse_goal();
  }

  void search_with(Worker& worker) {
    const CrashWatch::Guard guard{crash_watch(), worker.runner};
    worker.searcher.adopt({});
    do {
      worker.searcher.search_once();
      for (const Spot& spot : exchange_news(worker))
        if (go_on(worker)) worker.searcher.adopt(spot);
      keep_to_budget(worker);

      if (worker.runner.has_met_goal_watch()) met_goal_watch_ = true;
      if (!options_.goal.empty() && !met_goal_watch_ && options_.time && elapsed() > time_to_meet_the_goal)
        over_ = true;
    } while (go_on(worker));
  }

  // Hands in what the worker has found, and gives what the others have.
  std::vector<Spot> exchange_news(Worker& worker) {
    const Searcher::Results results = std::exchange(worker.searcher.results, {});
    const std::scoped_lock lock{mutex_};
    for (const Searcher::Reached& found_one : results.reached) {
      const auto known = std::ranges::find_if(
          reached_, [&](const Searcher::Reached& each) { return each.hit.kind == found_one.hit.kind; });
      if (known != reached_.end()) {
        if (found_one.spot.depth < known->spot.depth) *known = found_one;
      } else if (found_one.hit.kind.empty() || faults_ < options_.fault_limit) {
        reached_.push_back(found_one);
        if (found_one.hit.kind.empty() || ++faults_ == options_.fault_limit) over_ = true;
      }
    }
    if (workers_.size() == 1) return {};
    std::vector<Spot> others{news_.begin() + static_cast<std::ptrdiff_t>(worker.news_read), news_.end()};
    news_.insert(news_.end(), results.news.begin(), results.news.end());
    worker.news_read = news_.size();
    return others;
  }

  void keep_to_budget(Worker& worker) {
    Archive& archive = worker.searcher.archive;
    const auto used = [&] { return archive.memory() + (path_bytes_ / workers_.size()); };
    if (used() <= std::max(options_.memory_budget / 2 / workers_.size(), worker.least_memory)) return;
    archive.thin_out();
    worker.least_memory = used() + (used() / 16);
  }

  bool go_on(Worker& worker) {
    const std::int64_t fresh = worker.runner.frames() - worker.counted_frames;
    if (fresh >= 16 || over_) {
      worker.counted_frames += fresh;
      frames_ += fresh;
      const std::int64_t states = worker.searcher.archive.states();
      states_ += states - std::exchange(worker.counted_states, states);
      if ((options_.frames && frames_ >= *options_.frames) || (options_.time && elapsed() >= *options_.time))
        over_ = true;
      if (&worker == &workers_.front()) report();
    }
    return !over_;
  }

  void report() {
    if (!options_.progress || stopped_ || elapsed() < next_report_) return;
    next_report_ = elapsed() + between_reports;
    stopped_ = !options_.progress(progress());
    if (stopped_) over_ = true;
  }

  [[nodiscard]] std::string watches_seen() const {
    std::set<std::string> names;
    for (const Worker& worker : workers_)
      for (std::string& name : worker.searcher.survey.names()) names.insert(std::move(name));
    std::string list;
    for (const std::string& name : names) list += (list.empty() ? "Its watches are " : ", ") + name;
    return "The goal " + in_quotes(options_.goal) + " is no watch that the game has made. " +
           (list.empty() ? "It has made none" : list) +
           ". If it is made only late in the game, make it from the start.";
  }

  [[noreturn]] void refuse_goal() const { fail(watches_seen()); }

  void describe(Exploration<Path>& result) const {
    std::vector<AwaitSites::Site> sites;
    for (const Worker& worker : workers_)
      std::ranges::copy(worker.runner.sites().all(), std::back_inserter(sites));
    result.unpassed = unpassed_among(sites);
    if (states_ > 0) result.notes = workers_.front().searcher.survey.notes();
    if (options_.threads != 1 && workers_.front().runner.tracks_outside_state())
      result.notes.emplace_back("The game tracks outside state, so it was explored on one thread.");
    if (!options_.goal.empty() && !met_goal_watch_ && faults_ > 0) result.notes.push_back(watches_seen());
  }

  // `waiting` findings, with this one, share the time that is left.
  Finding<Path> finish(const Searcher::Reached& found, std::size_t waiting) {
    const Searcher::Reached shortened = shorten(found, waiting);
    const auto length = static_cast<std::int64_t>(found.spot.depth);
    for (const Searcher::Reached* each : {&shortened, &found})
      if (Path path = each->spot.path(); const auto hit = verify(path, each->hit.kind))
        return {hit->message, std::move(path), length, true};
    return {found.hit.message, found.spot.path(), length, false};
  }

  Searcher::Reached shorten(const Searcher::Reached& found, std::size_t waiting) {
    Worker& worker = workers_.front();
    const CrashWatch::Guard guard{crash_watch(), worker.runner};
    const std::int64_t first_frame = worker.runner.frames();
    const double frames = std::clamp(shortening_effort * static_cast<double>(found.spot.depth),
                                     least_shortening, most_shortening);
    const Seconds from = elapsed();
    const Seconds time = std::max(shortening_ends_ - from, Seconds{0.01}) / static_cast<double>(waiting);
    const auto spent = [&] {
      frames_ += worker.runner.frames() - std::exchange(worker.counted_frames, worker.runner.frames());
      report();
      const double of_frames = static_cast<double>(worker.runner.frames() - first_frame) / frames;
      const double of_time = (elapsed() - from) / time;
      if (stopped_ || of_time >= 1) return 1.0;
      return options_.frames ? of_frames : std::max(of_frames, of_time);  // so that a run can be repeated
    };
    return Shortener{worker.searcher, found, repertoire_.choices == 0, spent}.shorten();
  }

  // Gives the hit, if a fresh world comes to it in the path's last frame.
  std::optional<Hit> verify(const Path& path, const std::string& kind) {
    workers_.front().runner.reset_tracked();
    Runner fresh{make_(), options_, path_bytes_};
    const CrashWatch::Guard guard{crash_watch(), fresh};
    if (path.empty()) return fresh.at_goal() ? std::optional{Hit{}} : std::nullopt;
    fresh.go_to({});
    for (const Tick& tick : path)
      if (!fresh.step(tick) && &tick != &path.back()) return std::nullopt;
    const auto hit = std::ranges::find(fresh.hits(), kind, &Hit::kind);
    return hit == fresh.hits().end() ? std::nullopt : std::optional{*hit};
  }

  static void file(Finding<Path> finding, Exploration<Path>& result) {
    if (finding.message.empty()) {
      result.goal = std::move(finding);
    } else {
      result.faults.push_back(std::move(finding));
    }
  }

  // On the crash watch's thread, while the other workers play on.
  Exploration<Path> after_crash(const Runner& runner, const std::string& what) {
    over_ = true;
    Exploration<Path> result;
    result.search = progress();
    const auto add = [&](std::string message, const Spot& spot) {
      file({std::move(message), spot.path(), static_cast<std::int64_t>(spot.depth), false}, result);
    };
    const std::string task = runner.sites().running_task();
    add(what + (task.empty() ? ", outside any task" : ", in " + task), runner.here());
    const std::scoped_lock lock{mutex_};
    for (const Searcher::Reached& found_one : reached_) add(found_one.hit.message, found_one.spot);
    result.search.faults = std::ssize(result.faults);
    return result;
  }

  const MakeSubject& make_;
  const Repertoire& repertoire_;
  const ExploreOptions& options_;
  const WallClock::time_point began_ = WallClock::now();
  std::atomic<std::size_t> path_bytes_ = 0;

  std::atomic<std::int64_t> frames_ = 0, states_ = 0;
  std::atomic<std::int64_t> faults_ = 0;
  std::atomic<bool> over_ = false, met_goal_watch_ = false, shortening_ = false;

  // Only the caller's thread uses these.
  bool stopped_ = false;
  Seconds next_report_ = between_reports;
  Seconds shortening_ends_{std::numeric_limits<double>::infinity()};

  std::mutex mutex_;
  std::vector<Searcher::Reached> reached_;  // the nearest of each kind
  std::vector<Spot> news_;

  std::deque<Worker> workers_;
  std::optional<CrashWatch> crash_watch_;
};

}  // namespace

Exploration<Path> run_search(const MakeSubject& make, const Repertoire& repertoire,
                             const ExploreOptions& options, const CrashHandler<Path>& on_crash,
                             const std::function<void(const Finding<Path>&)>& with_fresh_state) {
  check_options(options);
  return Search{make, repertoire, options, on_crash}.run(with_fresh_state);
}

}  // namespace takt::detail::explorer
