#include "heap/escapes.hpp"

#include <algorithm>

#include "heap/filled_outside.hpp"
#include "heap/words.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {
namespace {

constexpr std::size_t word_size = sizeof(std::uintptr_t);

// A pointer into the middle of a block is mostly an iterator, perhaps a stale one, which must not hide an
// escape. These are the kinds that own.
bool owns_from_within(HeapBlock& block, std::size_t offset) noexcept {
  if (block.kind == HeapBlock::Kind::of_malloc) return true;  // C code hides headers of its own
  if (offset % word_size != 0 || offset > block.size) return false;
  const std::size_t rest = block.size - offset;

  const std::uintptr_t before = word_at(block.bytes() + offset - word_size);
  const bool past_count =
      offset <= std::size_t{1} << block.alignment_bits && (before ? rest % before : rest) == 0;
  const bool is_exceptions_text = offset == 3 * word_size && word_at(block.bytes() + word_size) + 1 == rest;
  if (past_count || is_exceptions_text) return true;

  // The table of virtual functions for a second base class follows that of the first.
  const std::uintptr_t table = word_at(block.bytes());
  if (rest < word_size || table < 4096 || world_at(table)) return false;
  return word_at(block.bytes() + offset) - table - 1 < 4096;
}

/// Says of each grain of the arena what it is part of. It is kept for its memory.
class GrainMap {
 public:
  static constexpr std::string_view key = "grain map";
  static constexpr std::uint32_t of_world = 0;  // a coroutine's frame, an object that `make` built and so on
  static constexpr std::uint32_t unused = 1;    // else it is the grain at which a block's header starts

  void draw(const Runtime& runtime) {
    const Arena& arena = runtime.arena;
    grains.assign(arena.top() / Arena::grain, of_world);
    const auto fill = [&](const std::byte* begin, std::size_t size, std::uint32_t with) {
      const auto first = static_cast<std::size_t>(begin - arena.base()) / Arena::grain;
      std::fill_n(grains.data() + first, (size + Arena::grain - 1) / Arena::grain, with);
    };
    arena.for_each_free([&](std::span<const std::byte> range) { fill(range.data(), range.size(), unused); });
    for_each_block(arena, runtime.state->heap, [&](HeapBlock& block) {
      fill(block.start(), Arena::block_size(block.length()), unused);
      const auto header = static_cast<std::size_t>(reinterpret_cast<std::byte*>(&block) - arena.base());
      if (block.kind != HeapBlock::Kind::freed)
        fill(block.bytes(), block.size, static_cast<std::uint32_t>(header / Arena::grain));
    });
  }

  /// Calls `visit` with each run of grains for which `wanted` holds, until it returns false.
  template <class Wanted, class Visit>
  void for_each_run(const Arena& arena, Wanted wanted, Visit visit) const {
    for (auto begin = grains.begin(); (begin = std::find_if(begin, grains.end(), wanted)) != grains.end();) {
      const auto end =
          std::find_if_not(begin, begin + std::min<std::ptrdiff_t>(grains.end() - begin, 4096), wanted);
      const std::byte* bytes =
          arena.base() + (static_cast<std::size_t>(begin - grains.begin()) * Arena::grain);
      if (!visit({bytes, static_cast<std::size_t>(end - begin) * Arena::grain})) return;
      begin = end;
    }
  }

  std::vector<std::uint32_t> grains;
  std::vector<HeapBlock*> to_search;
};

/// Follows owning pointers. A block that it has reached gives up its header's grain in the map.
class Tracer {
 public:
  explicit Tracer(Runtime& runtime)
      : arena_(runtime.arena), map_(runtime.layers.get<GrainMap>()), missing_(runtime.state->heap.live) {
    map_.draw(runtime);
    map_.for_each_run(
        arena_, [](std::uint32_t grain) { return grain == GrainMap::of_world; },
        [&](std::span<const std::byte> run) { return !search_from(run); });
  }

  /// True once all blocks are reached.
  bool search_from(std::span<const std::byte> roots) {
    search(roots);
    while (!map_.to_search.empty()) {
      HeapBlock& block = *map_.to_search.back();
      map_.to_search.pop_back();
      if (missing_ > 0) search({block.bytes(), block.size});
    }
    return missing_ == 0;
  }

  [[nodiscard]] bool has_reached(const HeapBlock& block) const noexcept {
    const auto offset = static_cast<std::size_t>(reinterpret_cast<const std::byte*>(&block) - arena_.base());
    return map_.grains[offset / Arena::grain] == reached;
  }

 private:
  static constexpr std::uint32_t reached = 2;

  void search(std::span<const std::byte> bytes) {
    for_each_pointer(arena_, bytes, [&](std::size_t to) {
      const std::uint32_t header = map_.grains[to / Arena::grain];
      if (header <= reached || map_.grains[header] == reached) return;
      auto& block = *reinterpret_cast<HeapBlock*>(arena_.base() + (header * Arena::grain));
      const auto offset = static_cast<std::size_t>(arena_.base() + to - block.bytes());
      if (offset != 0 && !owns_from_within(block, offset)) return;
      map_.grains[header] = reached;
      --missing_;
      map_.to_search.push_back(&block);
    });
  }

  const Arena& arena_;
  GrainMap& map_;
  std::size_t missing_;
};

}  // namespace

const HeapBlock* find_escape(Runtime& runtime, const MoreRoots& more_roots) {
  runtime.heap.collect();
  if (runtime.state->heap.live == 0) return nullptr;
  const Bookkeeping bookkeeping;
  Tracer tracer{runtime};
  if (tracer.search_from({})) return nullptr;
  if (const HeldSet* held = runtime.held.set())
    for (const auto& [address, item] : held->items) tracer.search_from(item.changing);
  if (more_roots) tracer.search_from(more_roots());

  const HeapBlock* oldest = nullptr;
  for_each_block(runtime.arena, runtime.state->heap, [&](const HeapBlock& block) {
    if (block.kind != HeapBlock::Kind::freed && !tracer.has_reached(block)) oldest = &block;
  });
  return oldest;
}

std::string describe_escape(const Runtime& runtime, const HeapBlock& block) {
  return taker_of(runtime, block) + " allocated " + std::to_string(block.size) +
         " bytes that have escaped from the world, or leaked, and going back would overwrite them. If they "
         "belong to a log, a cache or anything else outside the world, put `const takt::Outside outside;` "
         "before the code that fills it, and copy values there instead of moving them. If they have leaked, "
         "free them.";
}

void for_each_live_word(Runtime& runtime, const std::function<void(std::uintptr_t)>& visit) {
  auto& map = runtime.layers.get<GrainMap>();
  map.draw(runtime);
  map.for_each_run(
      runtime.arena, [](std::uint32_t grain) { return grain != GrainMap::unused; },
      [&](std::span<const std::byte> run) { return for_each_word(run, std::cref(visit)), true; });
}

std::string find_stranger(Runtime& runtime) {
  auto& strangers = runtime.heap.strangers;
  const HeldSet* held = runtime.held.set();
  for (; !strangers.empty(); strangers.pop_back()) {
    const std::vector<std::uintptr_t>& pointers = strangers.back().pointers;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it is only compared
    const auto rewinds = [&](std::uintptr_t word) {
      return held && held->items.contains(reinterpret_cast<const void*>(word));
    };
    if (std::ranges::any_of(pointers, rewinds)) continue;
    bool kept = false;
    for_each_live_word(runtime, [&](std::uintptr_t word) {
      kept = kept || std::ranges::find(pointers, word) != pointers.end();
    });
    if (kept) {
      return "a " + text_of_label(strangers.back().label) +
             " was moved into the world from outside. It cannot be copied in, so its memory would not "
             "rewind. "
             "Pass what it is made from, and build it inside the task or make(). If it is not to rewind, "
             "keep it "
             "outside and pass a pointer.";
    }
  }
  return runtime.heap.spoiled.empty() ? find_filled_outside(runtime) : runtime.heap.spoiled;
}

}  // namespace takt::detail
