#include "saves/job_queue.hpp"

#include <cassert>
#include <chrono>
#include <utility>

#include "base/exceptions.hpp"
#include "takt/detail/saves/files.hpp"

namespace takt::detail {
namespace {

using Kind = SaveJob::Kind;

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
constexpr bool has_threads = false;
#else
constexpr bool has_threads = true;
#endif

bool changes_files(const SaveJob& job) noexcept {
  return job.kind == Kind::store || job.kind == Kind::erase || job.kind == Kind::import;
}

bool is_autosave(const SaveJob& job) noexcept {
  return job.kind == Kind::store && !job.call && !job.parked && job.save;
}

Bundle bundle_of(const SaveFolder& folder, const SaveJob& job) {
  Bundle bundle{folder.files().game(), job.bests};
  if (job.save) bundle.entries.push_back({job.save->slot, job.save->claim, job.save->save.encode()});
  return bundle;
}

Trouble perform(SaveFolder& folder, SaveJob& job, const Bundle& bundle, bool busy) {
  if (busy && job.kind == Kind::store) return job.parked ? Trouble{} : folder.park(bundle);
  if (busy && changes_files(job)) return {SaveCode::cannot_write, "Another copy of the game has the folder."};
  if (Trouble trouble = busy ? Trouble{} : folder.settle(); trouble && changes_files(job)) return trouble;
  switch (job.kind) {
    case Kind::look: return {};
    case Kind::probe: return folder.probe();
    case Kind::store: return folder.store(bundle);
    case Kind::erase: return folder.erase(job.slot, job.claim ? &*job.claim : nullptr);
    case Kind::load: return folder.read(job.verb, job.slot, job.loaded);
    case Kind::import: return folder.import(std::exchange(job.bytes, {}));
    case Kind::export_all: job.exported = folder.export_all();
  }
  return {};
}

template <class Fn>
Trouble trouble_of(Fn fn) {
  Trouble trouble;
  attempt([&] { trouble = fn(); },
          [&] { trouble = {SaveCode::cannot_write, message_of(std::current_exception())}; });
  return trouble;
}

SaveJob carry_out(SaveFolder& folder, SaveJob job) {
  Bundle bundle;
  job.trouble = trouble_of([&] {
    if (!job.parked) bundle = bundle_of(folder, job);  // before the lock, as it may take a while
    return changes_files(job) ? folder.files().make_folder() : Trouble{};
  });
  const FolderLock lock{folder.files().folder()};
  if (!job.trouble) job.trouble = trouble_of([&] { return perform(folder, job, bundle, lock.busy()); });
  job.contents = folder.list();
  job.news = folder.take_news();
  return job;
}

}  // namespace

JobQueue::JobQueue(const Game& game, SaveStoreOptions options)
    : options_(std::move(options)), folder_(SaveFiles{options_.folder, game.name, game.version}) {}

void JobQueue::push(SaveJob job) {
  if (waiting_.size() > 1 && is_autosave(job) && is_autosave(waiting_.back()) &&
      job.save->claim.writer == waiting_.back().save->claim.writer)
    waiting_.pop_back();
  waiting_.push_back(std::move(job));
}

std::vector<SaveJob> JobQueue::work(bool waits) {
  std::vector<SaveJob> ended;
  const bool together = waits || options_.try_lock;  // all that waits is flushed as one
  for (;;) {
    if (running_.valid()) {
      if (!waits && running_.wait_for(std::chrono::seconds{0}) == std::future_status::timeout) break;
      done_.push_back(running_.get());
    }
    if (!together) take_flushed(ended);
    if (waiting_.empty() || (!together && !done_.empty()) || (options_.try_lock && !options_.try_lock()))
      break;
    assert(!running_.valid());
    const bool threaded = has_threads && options_.threaded && !options_.try_lock;
    running_ = std::async(threaded ? std::launch::async : std::launch::deferred, carry_out, std::ref(folder_),
                          std::move(waiting_.front()));
    waiting_.pop_front();
  }
  if (together) take_flushed(ended);
  return ended;
}

void JobQueue::take_flushed(std::vector<SaveJob>& ended) {
  for (; !done_.empty(); done_.pop_front()) {
    SaveJob& job = done_.front();
    const bool writes = changes_files(job) || (options_.try_lock && job.kind == Kind::probe);
    if (options_.flush && writes && !job.trouble) {
      const std::optional<std::string> failure = options_.flush();
      if (!failure) return;
      if (!failure->empty()) job.trouble = {SaveCode::cannot_write, *failure, *failure};
    }
    ended.push_back(std::move(job));
  }
}

// What is parked is stored before any job, so it must not pass one that erases.
void JobQueue::park() {
  if (!options_.try_lock) return;
  for (SaveJob& job : waiting_) {
    if (job.kind == Kind::erase) break;
    if (job.kind != Kind::store || job.parked) continue;
    job.parked = !trouble_of([&] { return folder_.park(bundle_of(folder_, job)); });
  }
}

}  // namespace takt::detail
