#include "guard/ledger.hpp"

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <utility>

#include "heap/escapes.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail::ledger {
namespace {

struct Entry {
  const Runtime* runtime;
  std::uint64_t number;
  std::size_t size;
  HeapBlock signature;
};

std::mutex mutex;
constinit std::map<std::uintptr_t, Entry>* entries = nullptr;  // null while it is closed
constinit std::atomic<bool> has_entries = false;
constinit std::uint64_t count = 0;
[[gnu::tls_model("initial-exec")]] constinit thread_local bool busy = false;

/// What this thread allocates and frees meanwhile is the ledger's own.
class Access {
 public:
  Access() noexcept { busy = true; }
  Access(const Access&) = delete;
  Access& operator=(const Access&) = delete;
  ~Access() {
    has_entries.store(entries && !entries->empty(), std::memory_order_relaxed);
    busy = false;
  }

 private:
  std::scoped_lock<std::mutex> lock_{mutex};
  Bookkeeping bookkeeping_;
};

}  // namespace

void open() {
  listen_to_malloc();
  const Access access;
  entries = new std::map<std::uintptr_t, Entry>;
}

void close() noexcept {
  const Access access;
  delete std::exchange(entries, nullptr);
}

void note_malloc(const void* block, std::size_t size) noexcept {
  const Context* context = logic_context();
  if (!context || busy || !block || context->runtime->frozen) return;
  const Access access;
  if (!entries) return;
  Entry& entry = (*entries)[reinterpret_cast<std::uintptr_t>(block)] = {context->runtime, ++count, size, {}};
  sign(entry.signature, *context);
}

void note_free(const void* block) noexcept {
  if (!has_entries.load(std::memory_order_relaxed) || busy) return;
  const Access access;
  if (entries) entries->erase(reinterpret_cast<std::uintptr_t>(block));
}

std::string find_kept(Runtime& runtime) {
  if (!has_entries.load(std::memory_order_relaxed)) return {};
  const Access access;
  const Entry* oldest = nullptr;
  for_each_live_word(runtime, [&](std::uintptr_t word) {
    auto after = entries->upper_bound(word);
    if (after == entries->begin()) return;
    const auto& [address, entry] = *--after;
    if (word - address < entry.size && entry.runtime == &runtime &&
        (!oldest || entry.number < oldest->number))
      oldest = &entry;
  });
  if (!oldest) {
    std::erase_if(*entries, [&](const auto& each) { return each.second.runtime == &runtime; });
    return {};
  }
  const std::string cause =
      taker_of(runtime, oldest->signature) + " got " + std::to_string(oldest->size) +
      " bytes of ordinary heap memory, which the world keeps, and which does not rewind. ";
  if (runtime.heap.mode() != WorldHeap::Mode::rewinds)
    return cause + "While WorldOptions::heap_rewinds is off, use takt::vector, takt::string and the like.";
  return cause +
         "A shared library's malloc has made it: link that library statically. If the memory is not to "
         "rewind, put `const takt::Outside outside;` before the call.";
}

}  // namespace takt::detail::ledger
