#include "takt/saves/store.hpp"

#include <algorithm>
#include <cassert>
#include <set>
#include <utility>

#include "base/exceptions.hpp"
#include "saves/autosaver.hpp"
#include "saves/job_queue.hpp"
#include "saves/new_bests.hpp"
#include "scenes/builder.hpp"
#include "takt/simulation.hpp"

namespace takt {
namespace {

using detail::PendingSave;
using detail::SaveProtocol;
using Verb = SaveProtocol::Verb;
using detail::SaveJob;
using detail::Trouble;

}  // namespace

/// Turns the scenes' calls and the autosaves into jobs, and what comes of those into news.
class SaveStore::Service {
 public:
  Service(const Game& game, SaveStoreOptions options)
      : autosaver(options.autosave), queue(game, std::move(options)) {
    contents_ = queue.folder().list();
    queue.push({.kind = SaveJob::Kind::probe});
    work(true);
    if (game.find_bests) bests_.find_in_old_saves(game, queue.folder(), contents_.bests);
  }

  /// For a session's first frame, and for frame 0 after a rewind.
  void meet(const Simulation& simulation, const detail::Origin* origin) {
    if (!origin) {
      autosaver.begin(contents_.autosave);
      take_offers(simulation);  // of the first scene's `enter`
      return;
    }
    // A save that the loop has found by itself takes nobody's place.
    const bool asked_for = loading_ && loading_->id == origin->lineage.id;
    autosaver.begin_loaded(*origin, asked_for ? loading_->in_slot : 0);
    loading_.reset();
    const LoadReport& report = origin->report;
    if (report.newest_lost) tell(SaveCode::newest_lost);
    if (report.from_progress) tell(SaveCode::from_progress);
    if (!report.from_progress && report.frames_lost > 0) tell(SaveCode::from_checkpoint);
    if (report.unproven) tell(SaveCode::unproven);
    for (PendingSave& replayed : autosaver.take_due()) {
      if (replayed.claim.writer == 0) tell(SaveCode::replayed_game_aside);
      store(std::move(replayed));
    }
  }

  [[nodiscard]] bool is_new_load(const Session& session) const noexcept {
    return session.loaded() && session.loaded()->origin.load != met_load_;
  }

  std::vector<Delivery> news_for(const Session& session) {
    if (is_new_load(session)) {
      met_load_ = session.loaded()->origin.load;
      meet(session.simulation(), &session.loaded()->origin);
    } else if (session.frame() == 0) {
      meet(session.simulation(), nullptr);
    }
    work(false);
    const Saves& saves = session.simulation().saves();
    autosaver.before_frame(session.simulation(), contents_.autosave);
    std::vector<Delivery> told = std::exchange(answers_, {});
    if (!listing_) {
      listing_ = SaveProtocol::listing(contents_.slots, contents_.aside, failure);
      packed_bests_ = bests_.added_to(contents_.bests).packed();
    }
    if (session.frame() == session.first_frame() ||
        !std::ranges::equal(listing_->bytes, SaveProtocol::told(saves)))
      told.push_back(*listing_);
    if (!std::ranges::equal(packed_bests_, SaveProtocol::packed_bests(saves)))
      told.push_back(SaveProtocol::bests(packed_bests_));
    unheard.clear();
    return told;
  }

  void serve(const Session& session) {
    const Simulation& simulation = session.simulation();
    after_frame(simulation, [&] { return Save::of(session); }, true, 1);
    std::vector<const SaveProtocol::Call*> calls;
    for (const SaveProtocol::Call& call : SaveProtocol::calls(simulation.saves()))
      calls.insert(calls.begin(), &call);
    for (const SaveProtocol::Call* call : calls)
      if (serving_.insert(call->id).second) take_up(*call, session);
    work(false);
  }

  void after_frame(const Simulation& simulation, const detail::Autosaver::Present& present, bool has_input,
                   std::int64_t frames) {
    autosaver.after_frame(simulation, present, has_input ? frames : 0);
    store_due();
    take_offers(simulation);
    if (bests_may_go_) store_bests();
    frames_ += frames;
    if (frames_ < simulation.world().frames_per_second()) return;

    frames_ = 0;
    bests_may_go_ = true;
    if (!queue.idle()) return;
    if (!unwritten_.empty()) {
      try_again();
    } else if (failure) {
      queue.push({.kind = SaveJob::Kind::probe});
    } else if (SaveProtocol::place_of(simulation) != detail::Playthrough::Place::play) {
      queue.push({.kind = SaveJob::Kind::look});  // a menu shows what another copy has saved
    }
  }

  std::optional<Save> take_load() {
    if (!read_) return std::nullopt;
    // Should the load succeed, nobody answers the call.
    loading_ = {*read_->call, read_->loaded.lineage.id, read_->contents.autosave};
    serving_.erase(loading_->call);
    return std::move(std::exchange(read_, std::nullopt)->loaded);
  }

  void load_failed(std::string_view cause) {
    if (!loading_) detail::fail("SaveStore::load_failed() answers take_load(), which has given no save.");
    answer(std::exchange(loading_, std::nullopt)->call, {SaveCode::cannot_load, {}, std::string{cause}});
  }

  // It starts from less than the save holds, so that is set aside and not replaced, unless it is a
  // checkpoint's.
  void begin_shared(const Save* from) {
    autosaver.release();
    store_due();
    resting_ = autosaver;
    if (!from) return autosaver.begin(contents_.autosave);
    const std::optional<Checkpoint>& start = from->replay.header.start;
    const LoadReport report{.frames_lost = from->frame() - (start ? start->frame : 0)};
    autosaver.begin_loaded({from->lineage, report}, contents_.autosave);
  }

  void end_shared() {
    if (!resting_) detail::fail("SaveStore::end_shared() answers begin_shared(), which has not been called.");
    autosaver.release();
    store_due();
    autosaver = *std::exchange(resting_, std::nullopt);
  }

  void store_due() {
    for (PendingSave& each : autosaver.take_due()) store(std::move(each));
  }

  void finish() {
    autosaver.release();
    store_due();
    try_again();
    store_bests();
    queue.park();
  }

  void work(bool waits) {
    for (SaveJob& job : queue.work(waits)) conclude(std::move(job));
  }

  detail::Autosaver autosaver;
  detail::JobQueue queue;
  Trouble failure;
  std::string unheard;  // a failure, until the game has heard of it
  std::vector<SaveNews> news;
  std::int64_t last_confirmed = 0;
  std::optional<bool> live;  // whether the latest frame, if any, was played and not replayed

 private:
  struct Loading {
    std::uint64_t call;
    std::uint64_t id;       // of the save
    std::uint64_t in_slot;  // of the autosave at that time
  };

  // A loop that does not take them must not fill up.
  void tell(SaveCode code, std::string detail = {}) {
    std::erase_if(news, [&](const SaveNews& each) { return each.code == code; });
    news.push_back({code, std::move(detail)});
  }

  void take_offers(const Simulation& simulation) {
    const detail::Bests offered = SaveProtocol::offered(simulation.saves());
    bests_.offer(offered, autosaver.by_hand());
    if (!offered.empty()) listing_.reset();
  }

  // A score may rise in every frame.
  void store_bests() {
    if (bests_.unstored().empty()) return;
    queue.push({.kind = SaveJob::Kind::store, .bests = bests_.take_unstored()});
    bests_may_go_ = false;
  }

  void store(PendingSave save) {
    forget_unwritten(save.claim);
    try_again();
    queue.push({.kind = SaveJob::Kind::store, .save = std::move(save)});
  }

  void try_again() {
    for (PendingSave& each : std::exchange(unwritten_, {}))
      queue.push({.kind = SaveJob::Kind::store, .save = std::move(each)});
  }

  void forget_unwritten(const detail::Claim& claim) {
    std::erase_if(unwritten_, [&](const PendingSave& each) { return claim.owns(each.save.lineage); });
  }

  void take_up(const SaveProtocol::Call& call, const Session& session) {
    if (call.frame != session.frame())  // doing it again could undo what was done since
      return answer(call.id, {SaveCode::interrupted});
    const bool changes = call.verb == Verb::save || call.verb == Verb::erase;
    if (changes && !autosaver.by_hand()) return answer(call.id, {SaveCode::not_by_hand});

    const Simulation& simulation = session.simulation();
    SaveJob job{SaveJob::Kind::load, call.id, call.verb, call.slot};
    if (call.verb == Verb::save) {
      Save save = Save::of(session);
      save.name = std::string_view{call.name};
      job.kind = SaveJob::Kind::store;
      job.save = autosaver.on_request(simulation, std::move(save), call.slot);
    } else if (call.verb == Verb::erase) {
      job.kind = SaveJob::Kind::erase;
      if (call.slot == SaveSlot::autosave &&
          SaveProtocol::place_of(simulation) != detail::Playthrough::Place::only_menus)
        job.claim = autosaver.on_erase();
    }
    try_again();
    queue.push(std::move(job));
  }

  void answer(std::uint64_t call, const Trouble& trouble) {
    serving_.erase(call);
    answers_.push_back(SaveProtocol::answer(call, trouble));
    if (trouble && trouble.code != failure.code) tell(trouble.code, trouble.detail);
  }

  void set_failure(const Trouble& trouble) {
    if (!trouble && !unwritten_.empty()) return;
    if (trouble && trouble.code != failure.code) tell(trouble.code, trouble.detail);
    failure = trouble;
  }

  void conclude_store(SaveJob& job) {
    const detail::Claim claim = job.save ? job.save->claim : detail::Claim{};
    if (!job.trouble || !job.call) forget_unwritten(claim);
    if (!job.trouble) autosaver.stored(claim);
    if (job.trouble && job.save && !job.call) unwritten_.push_back(std::move(*job.save));
    if (job.trouble) bests_.put_back(job.bests);
    if (job.trouble || (job.save && unwritten_.empty())) unheard = job.trouble.detail;
    set_failure(job.trouble);
    // Each autosave of a world goes where its first did, and once is enough to say so.
    if (std::erase(job.news, SaveCode::went_aside) > 0 && !job.trouble &&
        std::exchange(last_aside_, claim.writer) != claim.writer)
      tell(SaveCode::went_aside);
  }

  void conclude(SaveJob job) {
    contents_ = job.contents;
    listing_.reset();
    switch (job.kind) {
      case SaveJob::Kind::look: break;
      case SaveJob::Kind::probe:
        if (bests_.unstored().empty()) set_failure(job.trouble);
        break;
      case SaveJob::Kind::store: conclude_store(job); break;
      case SaveJob::Kind::erase:
        if (job.claim) forget_unwritten(*job.claim);
        break;
      case SaveJob::Kind::import:
        tell(job.trouble ? job.trouble.code : SaveCode::imported, job.trouble.detail);
        break;
      case SaveJob::Kind::export_all: conclude_export(job); break;
      case SaveJob::Kind::load:
        if (job.receive_save) return job.receive_save(job.trouble.code, std::move(job.loaded));
        if (job.trouble) break;
        assert(job.call);
        if (read_) answer(*read_->call, {SaveCode::interrupted});
        read_ = std::move(job);
        return;
    }
    for (const SaveCode code : job.news)
      if (code != SaveCode::went_aside) tell(code);
    if (job.call) answer(*job.call, job.trouble);
  }

  // An export matters most when nothing can be stored.
  void conclude_export(SaveJob& job) {
    if (job.trouble) return tell(job.trouble.code, job.trouble.detail);
    detail::Bundle& bundle = job.exported;
    bundle.bests.merge(bests_.unstored());
    for (const PendingSave& each : unwritten_)
      bundle.entries.push_back(
          {each.claim.aside_only ? detail::Bundle::Entry::aside : each.slot, {}, each.save.encode()});
    job.receive(bundle.encode());
  }

  std::optional<detail::Autosaver> resting_;  // of the world that a shared game has interrupted
  std::int64_t frames_ = 0;
  std::uint64_t met_load_ = 0;
  std::vector<PendingSave> unwritten_;  // autosaves that failed, the latest of each world
  std::uint64_t last_aside_ = 0;

  detail::NewBests bests_;
  bool bests_may_go_ = true;

  std::set<std::uint64_t> serving_;  // the calls that have a job
  std::optional<SaveJob> read_;
  std::optional<Loading> loading_;

  // What the game is to hear.
  detail::SaveFolder::Contents contents_;
  std::optional<Delivery> listing_;  // while it has a value, the next is up to date too
  std::vector<std::byte> packed_bests_;
  std::vector<Delivery> answers_;
};

SaveStore::SaveStore(const Game& game, SaveStoreOptions options) {
  if (options.folder.empty()) detail::fail("A SaveStore needs a folder. Set SaveStoreOptions::folder.");
  service_ = std::make_unique<Service>(game, std::move(options));
}

SaveStore::~SaveStore() {
  detail::attempt([&] { finish(); }, detail::log_current_exception);
}

void SaveStore::step(Session& session, const Input& input) {
  const std::int64_t before = session.frame();
  std::vector<Delivery> news = news_for(session);
  std::exception_ptr error;
  detail::attempt([&] { session.step(input, std::move(news)); }, [&] { error = std::current_exception(); });
  if (session.frame() > before) serve(session);
  if (error) std::rethrow_exception(error);
}

std::vector<Delivery> SaveStore::news_for(const Session& session) {
  service_->live = !session.replaying();
  if (!session.replaying()) return service_->news_for(session);
  service_->autosaver.disown();
  return {};
}

void SaveStore::serve(const Session& session) {
  if (service_->live.value_or(false)) service_->serve(session);
}

bool SaveStore::poll() {
  service_->work(false);
  return service_->queue.idle();
}

void SaveStore::set_by_hand(bool by_hand) noexcept { service_->autosaver.set_by_hand(by_hand); }

std::optional<Save> SaveStore::take_load() { return service_->take_load(); }

void SaveStore::load_failed(std::string_view cause) { service_->load_failed(cause); }

void SaveStore::begin_shared(const Save* from) { service_->begin_shared(from); }

void SaveStore::end_shared() { service_->end_shared(); }

void SaveStore::read(int slot, std::function<void(SaveCode, Save)> receive) {
  service_->queue.push(
      {.kind = SaveJob::Kind::load, .verb = Verb::load, .slot = slot, .receive_save = std::move(receive)});
}

void SaveStore::autosave_confirmed(const Simulation& simulation, const std::function<Replay()>& recording) {
  if (SaveProtocol::builder_of(simulation).joined) service_->autosaver.disown();
  const World& world = simulation.world();
  const std::int64_t frames = world.frame() - std::exchange(service_->last_confirmed, world.frame());
  service_->after_frame(
      simulation, [&] { return Save::of(simulation, recording ? recording() : Replay{}); },
      recording != nullptr, std::clamp<std::int64_t>(frames, 1, world.frames_per_second()));
  service_->work(false);
}

bool SaveStore::needs_confirmed(const Simulation& simulation) {
  return detail::Autosaver::acts_after(simulation) || !SaveProtocol::offered(simulation.saves()).empty() ||
         simulation.world().frame() % simulation.world().frames_per_second() == 0;
}

SaveCode SaveStore::failure_code() const noexcept { return service_->failure.code; }

std::vector<SaveNews> SaveStore::take_news() { return std::exchange(service_->news, {}); }

void SaveStore::export_saves(std::function<void(std::string bytes)> receive) {
  service_->store_due();
  service_->queue.push({.kind = SaveJob::Kind::export_all, .receive = std::move(receive)});
}

void SaveStore::import_saves(std::string bytes) {
  service_->queue.push({.kind = SaveJob::Kind::import, .bytes = std::move(bytes)});
}

void SaveStore::quit(const Session& session) {
  if (!service_->live.has_value() && session.frame() > session.first_frame()) {
    detail::fail(
        "The game is not saved, as this SaveStore ran no frame. Call its step() in place of the Session's.");
  }
  // A world that the store has not stepped has nothing new.
  if (service_->live.value_or(false) && !service_->is_new_load(session) && session.frame() > 0)
    service_->autosaver.quit(session.simulation(), [&] { return Save::of(session); });
  finish();
}

void SaveStore::quit(const Simulation& simulation, const Replay& recording) {
  if (SaveProtocol::builder_of(simulation).joined) service_->autosaver.disown();
  if (simulation.world().frame() > 0)
    service_->autosaver.quit(simulation, [&] { return Save::of(simulation, recording); });
  finish();
}

void SaveStore::abandon() {
  service_->autosaver.distrust();
  finish();
}

void SaveStore::finish() {
  service_->finish();
  static_cast<void>(flushed());
}

bool SaveStore::flushed() {
  service_->work(true);
  if (!service_->unheard.empty())
    detail::fail("The game is not saved. " + std::exchange(service_->unheard, {}));
  return service_->queue.idle();
}

}  // namespace takt
