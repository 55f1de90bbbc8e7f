#include "explorer/search.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <deque>
#include <limits>
#include <mutex>
#include <ranges>
#include <set>
#include <thread>
#include <utility>

#include "explorer/crash_watch.hpp"
#include "explorer/exchange.hpp"
#include "explorer/findings.hpp"
#include "explorer/searcher.hpp"
#include "explorer/shortener.hpp"
#include "takt/defer.hpp"
#include "takt/detail/base/text.hpp"

namespace takt::detail::explorer {
namespace {

using WallClock = std::chrono::steady_clock;

constexpr Seconds between_reports{0.1};
constexpr std::size_t fewest_snapshots = 8;             // that a thread's share of the memory must hold
constexpr std::size_t budget_for_each_news = 32 << 10;  // bytes, since news and its way are never freed
constexpr std::size_t frames_to_settle = 40;  // before a picture is taken, since a scene may fade in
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
  Search(const SearchPlan& plan, const ExploreOptions& options) : plan_(plan), options_(options) {
    if (plan.on_crash)
      crash_watch_.emplace([this](const Runner& runner, const std::string& what) {
        plan_.on_crash(after_crash(runner, what));
      });
    hire();
  }

  Exploration<Path> run() {
    search();
    Exploration<Path> result;
    result.search = progress();
    describe(result);
    for (const Spot& spot : plan_.keep_way ? findings_.ways_to_keep() : std::vector<Spot>{})
      plan_.keep_way(spot.path());
    while (workers_.size() > 1) workers_.pop_back();

    shortening_ = true;
    if (options_.time) {
      const Seconds least = std::max(*options_.time / 4, Seconds{1});
      shortening_ends_ = std::max(*options_.time, elapsed() + least);
    }
    for (std::size_t waiting = findings_.reached().size();
         const Searcher::Reached& found : findings_.reached()) {
      Finding<Path> finding = finish(found, waiting--);
      if (plan_.keep_way) plan_.keep_way(finding.replay);
      file(std::move(finding), result);
    }
    for (const Searcher::Sight& sight : findings_.sights())
      result.places.push_back({sight.scenes, sight.function, way_to(sight)});
    return result;
  }

 private:
  struct Worker {
    Worker(Search& all, std::size_t its_index)
        : index(its_index),
          path_bytes(all.path_bytes_.emplace_back()),
          runner(all.plan_.make(), all.options_, path_bytes),
          searcher(runner, all.plan_.repertoire, all.options_.hints, mixed(all.options_.seed, index),
                   [&all, this] { return all.go_on(*this); }) {}

    std::size_t index;
    std::atomic<std::size_t>& path_bytes;
    Runner runner;
    Searcher searcher;
    std::int64_t counted_frames = 0, counted_states = 0;
    std::int64_t end_of_round = 0;
    std::size_t news_shared = 0;
    std::size_t least_memory = 0;  // that thinning out has left
    bool is_done = false;
    bool is_broken = false;  // its world may no longer rewind
    std::exception_ptr error;
  };

  [[nodiscard]] Seconds elapsed() const { return WallClock::now() - began_; }
  [[nodiscard]] CrashWatch* crash_watch() { return crash_watch_ ? &*crash_watch_ : nullptr; }
  [[nodiscard]] ExploreProgress progress() const {
    return {elapsed(), frames_, states_, faults_, shortening_};
  }

  // Half of the memory is for snapshots, and most of the rest for the archives and their paths.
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
    if (workers_.front().runner.at_goal()) return static_cast<void>(findings_.take({.reached{{}}}));
    if (workers_.front().runner.subject().finished()) fail("The game is over where the search should start.");
    Exchange exchange{workers_.size(), mutex_, [this](const Searcher::Results& results) {
                        const bool goes_on = findings_.take(results);
                        faults_ = findings_.faults();
                        return goes_on;
                      }};
    const auto work = [&](Worker& worker) {
      attempt([&] { search_with(worker, exchange); }, [&] { give_up(worker); });
      exchange.leave(worker.index, std::exchange(worker.searcher.results, {}));
      count(worker);
    };
    {
      std::vector<std::thread> threads;
      const auto join = defer([&] {
        for (std::thread& thread : threads) thread.join();
      });
      for (Worker& worker : workers_ | std::views::drop(1)) {
        attempt([&] { threads.emplace_back(work, std::ref(worker)); },
                [&] {
                  give_up(worker);
                  exchange.leave(worker.index, {});
                });
      }
      work(workers_.front());
    }
    for (const Worker& worker : workers_)
      if (worker.error) std::rethrow_exception(worker.error);
    if (!options_.goal.empty() && !met_goal_watch_ && !stopped_ && faults_ == 0) refuse_goal();
  }

  // In a catch block. What the game has done in play, such as to let a block escape, is a finding with its
  // way.
  void give_up(Worker& worker) {
    over_ = worker.is_broken = true;
    if (worker.runner.frames() == 0) worker.error = std::current_exception();
    const std::string message = message_of(std::current_exception());
    worker.searcher.results.reached.push_back(
        {{"stop", "the search had to stop: " + message}, worker.runner.here()});
  }

  void search_with(Worker& worker, Exchange& exchange) {
    const CrashWatch::Guard guard{crash_watch(), worker.runner};
    worker.searcher.adopt({});
    for (std::size_t way = worker.index; go_on(worker); way += workers_.size()) {
      if (const std::optional<Path> known = plan_.known_way ? plan_.known_way(way) : std::nullopt) {
        worker.searcher.follow(*known);
      } else {
        worker.searcher.search_once();
      }
      end_rounds(worker, exchange);
      keep_to_budget(worker);

      if (worker.runner.has_met_goal_watch()) met_goal_watch_ = true;
      if (!options_.goal.empty() && !met_goal_watch_ && options_.time && elapsed() > time_to_meet_the_goal)
        over_ = true;
    }
  }

  // A round is a number of frames, and fewer in a large world, whose frames take longer.
  void end_rounds(Worker& worker, Exchange& exchange) {
    const auto length = std::clamp<std::int64_t>(
        (256 << 20) / static_cast<std::int64_t>(worker.runner.snapshot_size()), 256, 1024);
    if (workers_.size() == 1) worker.end_of_round = worker.runner.frames();
    std::vector<Spot> heard;
    for (; worker.end_of_round <= worker.runner.frames() && !worker.is_done; worker.end_of_round += length) {
      Searcher::Results results = std::exchange(worker.searcher.results, {});
      if (auto frontier = worker.searcher.archive.take_frontier())
        results.news.push_back(*std::move(frontier));
      worker.news_shared += results.news.size();
      if (worker.news_shared > options_.memory_budget / budget_for_each_news / workers_.size())
        results.news.clear();
      const std::optional<std::vector<Spot>> news = exchange.hand_in(worker.index, std::move(results));
      worker.is_done = !news;
      if (news) heard.insert(heard.end(), news->begin(), news->end());
    }
    for (const Spot& spot : heard)
      if (go_on(worker)) worker.searcher.adopt(spot);
  }

  void keep_to_budget(Worker& worker) {
    Archive& archive = worker.searcher.archive;
    const auto used = [&] { return archive.memory() + worker.path_bytes; };
    const std::size_t share = options_.memory_budget * 2 / 5 / workers_.size();
    if (used() <= std::max(share, worker.least_memory)) return;
    // A long way stays for as long as any cell lies on it, so one thinning may free little.
    for (int times = 0; times < 3 && used() > share - (share / 4); ++times) archive.thin_out();
    worker.least_memory = used() + (used() / 16);
  }

  // Each thread has its own share of the frames, so that where it stops does not depend on the others' pace.
  bool go_on(Worker& worker) {
    if (options_.frames && worker.runner.frames() >= *options_.frames / std::ssize(workers_))
      worker.is_done = true;
    if (worker.runner.frames() - worker.counted_frames >= 64) {
      count(worker);
      if (options_.time && elapsed() >= *options_.time) over_ = true;
      if (worker.index == 0)
        attempt([&] { report(); }, [&] { over_ = true, worker.error = std::current_exception(); });
    }
    return !over_ && !worker.is_done;
  }

  void count(Worker& worker) {
    frames_ += worker.runner.frames() - std::exchange(worker.counted_frames, worker.runner.frames());
    const std::int64_t states = worker.searcher.archive.states();
    states_ += states - std::exchange(worker.counted_states, states);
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
    result.scenes = findings_.scenes();
    if (states_ > 0) result.notes = workers_.front().searcher.survey.notes();
    if (options_.threads != 1 && workers_.front().runner.tracks_outside_state())
      result.notes.emplace_back("The game tracks outside state, so it was explored on one thread.");
    if (!options_.goal.empty() && !met_goal_watch_ && faults_ > 0) result.notes.push_back(watches_seen());
  }

  // `waiting` findings, with this one, share the time that is left.
  Finding<Path> finish(const Searcher::Reached& found, std::size_t waiting) {
    Finding<Path> finding{found.hit.message, found.spot.path(), static_cast<std::int64_t>(found.spot.depth)};
    Worker& worker = workers_.front();
    if (worker.is_broken || found.hit.kind == "stop") return finding;
    const auto confirm = [&] {
      const auto [shortened, is_minimal] = shorten(found, waiting);
      for (const Searcher::Reached* each : {&shortened, &found}) {
        Path path = each->spot.path();
        const std::optional<Hit> hit = verify(path, each->hit);
        if (!hit) continue;
        finding = {hit->message, std::move(path), finding.frames_before_shortening, true,
                   is_minimal && each == &shortened};
        worker.runner.reset_tracked();
        if (plan_.with_fresh_state) plan_.with_fresh_state(finding);
        return;
      }
    };
    attempt(confirm, [&] {
      worker.is_broken = true;
      finding.verified = false;
      log_current_exception();
    });
    return finding;
  }

  Path way_to(const Searcher::Sight& sight) {
    Worker& worker = workers_.front();
    Path path = sight.spot.path();
    const auto settle = [&] {
      const CrashWatch::Guard guard{crash_watch(), worker.runner};
      if (!worker.runner.go_to(sight.spot)) return;
      const std::vector<const char*> scenes = worker.runner.subject().scenes();
      for (std::size_t frame = 0; frame < frames_to_settle; ++frame) {
        if (!worker.runner.step({}) || worker.runner.subject().scenes() != scenes) return;
        path.emplace_back();
      }
    };
    if (!worker.is_broken) attempt(settle, [&] { worker.is_broken = true; });
    return path;
  }

  std::pair<Searcher::Reached, bool> shorten(const Searcher::Reached& found, std::size_t waiting) {
    Worker& worker = workers_.front();
    const CrashWatch::Guard guard{crash_watch(), worker.runner};
    const std::int64_t first_frame = worker.runner.frames();
    const double frames = std::clamp(shortening_effort * static_cast<double>(found.spot.depth),
                                     least_shortening, most_shortening);
    const Seconds from = elapsed();
    const Seconds time = std::max(shortening_ends_ - from, Seconds{0.01}) / static_cast<double>(waiting);
    const auto spent = [&] {
      count(worker);
      report();
      const double of_frames = static_cast<double>(worker.runner.frames() - first_frame) / frames;
      const double of_time = (elapsed() - from) / time;
      if (stopped_ || of_time >= 1) return 1.0;
      return options_.frames ? of_frames : std::max(of_frames, of_time);  // so that a run can be repeated
    };
    Shortener shortener{worker.searcher, found, plan_.repertoire.choices == 0, spent};
    return {shortener.shorten(), shortener.is_minimal()};
  }

  // Gives the hit, if a fresh world comes to it in the path's last frame.
  std::optional<Hit> verify(const Path& path, const Hit& wanted) {
    workers_.front().runner.reset_tracked();
    Runner fresh{plan_.make(), options_, path_bytes_.front()};
    const CrashWatch::Guard guard{crash_watch(), fresh};
    if (path.empty() && wanted.kind.empty()) return fresh.at_goal() ? std::optional{Hit{}} : std::nullopt;
    fresh.go_to({});
    if (wanted.trial == Trial::rollback) fresh.begin_checking();
    for (const Tick& tick : path)
      if (!fresh.step(tick) && &tick != &path.back()) return std::nullopt;
    if (fresh.can_go_on()) fresh.examine(wanted.trial);
    const auto hit = std::ranges::find(fresh.hits(), wanted.kind, &Hit::kind);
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
    for (const Searcher::Reached& found_one : findings_.reached()) add(found_one.hit.message, found_one.spot);
    result.search.faults = std::ssize(result.faults);
    return result;
  }

  const SearchPlan& plan_;
  const ExploreOptions& options_;
  const WallClock::time_point began_ = WallClock::now();
  std::deque<std::atomic<std::size_t>> path_bytes_;  // by the worker that has made them

  std::atomic<std::int64_t> frames_ = 0, states_ = 0;
  std::atomic<std::int64_t> faults_ = 0;
  std::atomic<bool> over_ = false, met_goal_watch_ = false, shortening_ = false;

  // Only the caller's thread uses these.
  bool stopped_ = false;
  Seconds next_report_ = between_reports;
  Seconds shortening_ends_{std::numeric_limits<double>::infinity()};

  std::mutex mutex_;
  Findings findings_{options_.fault_limit};

  std::deque<Worker> workers_;
  std::optional<CrashWatch> crash_watch_;
};

}  // namespace

Exploration<Path> run_search(const SearchPlan& plan, const ExploreOptions& options) {
  check_options(options);
  return Search{plan, options}.run();
}

}  // namespace takt::detail::explorer
