#include "takt/saves/store.hpp"

#include <algorithm>
#include <chrono>
#include <deque>
#include <future>
#include <set>
#include <utility>
#include <vector>

#include "exceptions.hpp"
#include "saves/save_file.hpp"
#include "saves/slot_folder.hpp"
#include "scenes/save_desk.hpp"
#include "takt/simulation.hpp"

namespace takt {
namespace {

using detail::SaveDesk;
using Verb = SaveDesk::Verb;

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
constexpr bool has_threads = false;
#else
constexpr bool has_threads = true;
#endif

/// One piece of work on a slot's files, and what came of it.
struct Job {
  Verb verb = Verb::save;
  int slot = SaveSlot::autosave;
  std::optional<std::uint64_t> call{};  // none for an autosave
  Save save{};                          // to write, or as it was read
  std::string failure{};
  std::optional<detail::SlotEntry> entry{};  // the slot afterwards

  [[nodiscard]] bool changes_files() const noexcept { return verb == Verb::save || verb == Verb::erase; }
};

Job carry_out(const detail::SlotFolder& folder, Job job) {
  detail::attempt(
      [&] {
        switch (job.verb) {
          case Verb::save: folder.write(job.slot, std::exchange(job.save, {})); break;
          case Verb::load: job.save = folder.read(job.slot); break;
          case Verb::load_previous: job.save = folder.read_previous(job.slot); break;
          case Verb::erase: folder.erase(job.slot); break;
        }
      },
      [&] { job.failure = detail::message_of(std::current_exception()); });
  job.entry = folder.describe(job.slot);
  return job;
}

// A game with checkpoints has not begun before its first, so a look at the title replaces no autosave.
bool is_being_played(const Simulation& simulation) {
  return SaveDesk::director_of(simulation).size_under_menus() > 0 &&
         (!simulation.game().resume || simulation.checkpoint_frame() > 0);
}

}  // namespace

/// Does one job at a time, in the order asked.
class SaveStore::Clerk {
 public:
  Clerk(const Game& game, SaveStoreOptions options)
      : options_(std::move(options)),
        folder_(options_.folder, game.name, game.version),
        slots_(folder_.open()) {}

  std::vector<Delivery> news_for(const Session& session) {
    work(false);
    note_pause(session.simulation());
    std::vector<Delivery> news = std::exchange(answers_, {});
    if (!listing_) listing_ = SaveDesk::listing(slots_, failure_);
    if (session.frame() == session.first_frame() ||
        !std::ranges::equal(listing_->bytes, SaveDesk::told(session.simulation().saves())))
      news.push_back(*listing_);
    unheard_.clear();
    return news;
  }

  void serve(const Session& session) {
    const Simulation& simulation = session.simulation();
    if (simulation.checkpoint_frame() == session.frame()) {
      if (is_new(simulation)) autosave(Save::of(session));
    } else if (pause_ && !is_being_played(simulation)) {
      autosave_pause(session);
    }

    std::vector<const SaveDesk::Call*> calls;
    for (const SaveDesk::Call& call : SaveDesk::calls(simulation.saves())) calls.insert(calls.begin(), &call);
    for (const SaveDesk::Call* call : calls)
      if (serving_.insert(call->id).second) take_up(*call, session);
    work(false);
  }

  std::optional<Save> take_load() {
    if (!read_) return std::nullopt;
    // Should the load succeed, nobody answers the call.
    loading_ = read_->call;
    serving_.erase(*loading_);
    pause_.reset();
    written_.reset();
    return std::move(std::exchange(read_, std::nullopt)->save);
  }

  void load_failed(std::string_view cause) {
    if (!loading_) detail::fail("SaveStore::load_failed() answers take_load(), which has given no save.");
    answer(*std::exchange(loading_, std::nullopt), cause.empty() ? "The save cannot be loaded." : cause);
  }

  void autosave_confirmed(const Simulation& simulation) {
    const World& world = simulation.world();
    if (world.frame() > 0 && simulation.checkpoint_frame() == world.frame() && is_new(simulation))
      autosave(Save::of(simulation,
                        {{simulation.game().name, world.seed(), world.frames_per_second(), world.rules()}}));
    work(false);
  }

  void quit(const Session& session) {
    if (!options_.autosave || !is_being_played(session.simulation())) return;
    if (!live_.has_value() && session.frame() > session.first_frame())
      detail::fail(
          "The game is not saved, as this SaveStore ran no frame. Call its step() in place of the "
          "Session's.");
    if (live_.value_or(false)) autosave(Save::of(session));
  }

  /// Moves the jobs on as far as they go now or, if `waits`, until all files are written.
  void work(bool waits) {
    for (;;) {
      if (running_.valid()) {
        if (!waits && running_.wait_for(std::chrono::seconds{0}) == std::future_status::timeout) break;
        done_.push_back(running_.get());
      }
      if (!waits) conclude_flushed();
      if (waiting_.empty() || (!waits && !done_.empty())) break;
      const auto policy = has_threads && options_.threaded ? std::launch::async : std::launch::deferred;
      running_ = std::async(policy, carry_out, std::cref(folder_), std::move(waiting_.front()));
      waiting_.pop_front();
    }
    if (waits) conclude_flushed();
  }

  [[nodiscard]] bool idle() const noexcept { return waiting_.empty() && !running_.valid() && done_.empty(); }

  void throw_unheard() {
    if (!unheard_.empty()) detail::fail("The game is not saved. " + std::exchange(unheard_, {}));
  }

  void set_live(bool live) noexcept { live_ = live; }

 private:
  // The last frame in which a menu covered the game. If the menu quits, that is the frame to save.
  struct Pause {
    std::int64_t frame;
    std::int64_t checkpoint_frame;
    std::uint64_t checksum;
    bool watched;
  };

  // It counts for a frame more, in which a scene that asked the menu acts on the answer.
  void note_pause(const Simulation& simulation) {
    const detail::Director& director = SaveDesk::director_of(simulation);
    const std::int64_t frame = simulation.world().frame();
    if (options_.autosave && is_being_played(simulation) && director.size_under_menus() < director.size()) {
      pause_ = {frame, simulation.checkpoint_frame(), simulation.checksum(),
                detail::save_file::is_watched(simulation)};
    } else if (pause_ && pause_->frame != frame - 1) {
      pause_.reset();
    }
  }

  void autosave_pause(const Session& session) {
    const Pause pause = *std::exchange(pause_, std::nullopt);
    if (pause.checkpoint_frame != session.simulation().checkpoint_frame()) return;
    Replay replay = session.recording_since_checkpoint();
    replay.inputs.truncate(pause.frame);
    replay.checksums.erase(replay.checksums.upper_bound(pause.frame), replay.checksums.end());
    autosave({.replay = std::move(replay),
              .checksum = pause.checksum,
              .watched = pause.watched,
              .date = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now())});
  }

  // Whether the latest checkpoint is yet to be autosaved. After a rewind the game may reach it again.
  bool is_new(const Simulation& simulation) {
    if (!options_.autosave) return false;
    const std::optional<Checkpoint> before = std::exchange(written_, simulation.checkpoint());
    return !before || before->frame != written_->frame || before->value != written_->value;
  }

  // On a disk slower than the checkpoints come, the newer one takes the place of one that still waits.
  void autosave(Save save) {
    save.leaves_menus = true;
    if (waiting_.size() > 1 && !waiting_.back().call) waiting_.pop_back();
    waiting_.push_back({.save = std::move(save)});
  }

  void take_up(const SaveDesk::Call& call, const Session& session) {
    if (call.frame != session.frame())  // doing it again could undo what was done since
      return answer(call.id, "The game was rewound or replayed while it waited for this.");
    Job job{call.verb, call.slot, call.id};
    if (call.verb == Verb::save) {
      job.save = Save::of(session);
      job.save.name = std::string_view{call.name};
      job.save.leaves_menus = true;
    }
    waiting_.push_back(std::move(job));
  }

  void answer(std::uint64_t call, std::string_view failure) {
    serving_.erase(call);
    answers_.push_back(SaveDesk::answer(call, failure));
  }

  void conclude_flushed() {
    for (; !done_.empty(); done_.pop_front()) {
      Job& job = done_.front();
      if (options_.flush && job.changes_files() && job.failure.empty()) {
        const std::optional<std::string> failure = options_.flush();
        if (!failure) return;
        job.failure = *failure;
      }
      conclude(std::move(job));
    }
  }

  void conclude(Job job) {
    std::erase_if(slots_, [&](const detail::SlotEntry& entry) { return entry.number == job.slot; });
    if (job.entry)
      slots_.insert(std::ranges::upper_bound(slots_, job.slot, {}, &detail::SlotEntry::number), *job.entry);
    listing_.reset();
    if (job.verb == Verb::save) failure_ = unheard_ = job.failure;
    if (job.verb == Verb::erase && job.slot == SaveSlot::autosave) written_.reset();

    if (!job.changes_files() && job.failure.empty()) {
      if (read_) answer(*read_->call, "Another save is loaded in its place.");
      read_ = std::move(job);
    } else if (job.call) {
      answer(*job.call, job.failure);
    }
  }

  const SaveStoreOptions options_;
  const detail::SlotFolder folder_;  // all that the other thread uses

  // A job goes through these in turn.
  std::deque<Job> waiting_;
  std::future<Job> running_;
  std::deque<Job> done_;  // but not yet flushed
  std::optional<Job> read_;
  std::optional<std::uint64_t> loading_;
  std::set<std::uint64_t> serving_;  // the calls of all of them

  // What the game is to hear.
  std::vector<detail::SlotEntry> slots_;
  std::string failure_;
  std::optional<Delivery> listing_;  // of those two
  std::vector<Delivery> answers_;
  std::string unheard_;

  std::optional<Checkpoint> written_;
  std::optional<Pause> pause_;
  std::optional<bool> live_;  // whether the latest frame, if any, was played and not replayed
};

SaveStore::SaveStore(const Game& game, SaveStoreOptions options) {
  if (options.folder.empty()) detail::fail("A SaveStore needs a folder. Set SaveStoreOptions::folder.");
  clerk_ = std::make_unique<Clerk>(game, std::move(options));
}

SaveStore::~SaveStore() {
  detail::attempt([&] { finish(); }, detail::print_current_exception);
}

void SaveStore::step(Session& session, const Input& input) {
  clerk_->set_live(!session.replaying());
  if (session.replaying()) return session.step(input);
  const std::int64_t before = session.frame();
  std::exception_ptr error;
  detail::attempt([&] { session.step(input, clerk_->news_for(session)); },
                  [&] { error = std::current_exception(); });
  if (session.frame() > before) clerk_->serve(session);
  if (error) std::rethrow_exception(error);
}

std::optional<Save> SaveStore::take_load() { return clerk_->take_load(); }

void SaveStore::load_failed(std::string_view cause) { clerk_->load_failed(cause); }

void SaveStore::autosave_confirmed(const Simulation& simulation) { clerk_->autosave_confirmed(simulation); }

void SaveStore::quit(const Session& session) {
  clerk_->quit(session);
  finish();
}

void SaveStore::finish() {
  clerk_->work(true);
  clerk_->throw_unheard();
}

bool SaveStore::flushed() {
  finish();
  return clerk_->idle();
}

}  // namespace takt
