#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <utility>

#include "scopes/rules_outside.hpp"
#include "takt/constant.hpp"
#include "takt/defer.hpp"
#include "takt/world.hpp"
#include "tasks/runtime.hpp"

namespace takt {
namespace detail {

struct LoadedConstant : std::enable_shared_from_this<LoadedConstant> {
  LoadedConstant(ConstantId name, std::shared_ptr<const void> value) noexcept
      : id(std::move(name)), data(std::move(value)) {}

  ConstantId id;
  std::shared_ptr<const void> data;
};

struct ConstantLoader {
  ConstantId id;
  std::function<std::shared_ptr<const void>()> load;
  std::mutex mutex{};
  std::weak_ptr<const LoadedConstant> loaded{};
};

namespace {

/// Digests by name.
struct Declared {
  static constexpr std::string_view key = "declared constants";
  std::map<std::string, std::uint64_t> digests;
};

/// How many `Constant`s in the arena point to each piece of data. The world holds those that have an entry.
struct ConstantUses {
  static constexpr std::string_view key = "uses of constants";
  using Counts = std::map<const void*, std::size_t, std::less<>,
                          ArenaAllocator<std::pair<const void* const, std::size_t>>>;
  Counts counts{running_runtime().arena};
};

void declare_in(Runtime& world, const ConstantId& id) {
  auto& digests = world.layers.get<Declared>().digests;
  if (const auto known = digests.find(id.name); known != digests.end()) {
    if (known->second == id.digest) return;
    fail("Two different constants are named '" + id.name + "'. Give each its own name.");
  }
  if (world.state->scheduler.frame() > 0) {
    fail("The constant '" + id.name +
         "' is new to this world, which has started. Call World::declare for it before the first step; with "
         "the host, in Game::prepare.");
  }
  const Bookkeeping bookkeeping;
  digests.emplace(id.name, id.digest);
}

void count_use(Runtime& world, const LoadedConstant& loaded) {
  check_writable(world, "Storing a Constant");
  auto& counts = world.state->layers.get<ConstantUses>(*world.root).counts;
  if (!counts.contains(&loaded)) {
    declare_in(world, loaded.id);
    counts.emplace(&loaded, 0);
    world.held.add(&loaded, {loaded.shared_from_this(), {}});
  }
  ++counts[&loaded];
}

}  // namespace

void ConstantRef::point_to(const LoadedConstant* loaded) {
  Runtime* host = loaded ? host_of(reinterpret_cast<std::uintptr_t>(this)) : nullptr;
  std::shared_ptr<const LoadedConstant> owner = loaded && !host ? loaded->shared_from_this() : nullptr;
  if (host) count_use(*host, *loaded);
  drop();
  owner_ = std::move(owner);
  loaded_ = loaded;
  data_ = loaded ? loaded->data.get() : nullptr;
}

void ConstantRef::drop() noexcept {
  if (!loaded_ || owner_) return;
  Runtime& host = *host_of(reinterpret_cast<std::uintptr_t>(this));
  if (!host.state) return;
  auto& counts = host.state->layers.find<ConstantUses>()->counts;
  if (--counts.find(loaded_)->second > 0) return;
  counts.erase(loaded_);
  host.held.drop(loaded_);
}

ConstantSourceBase::ConstantSourceBase(std::string_view name, const Digest& digest,
                                       std::function<std::shared_ptr<const void>()> load) {
  if (name.empty()) fail("A ConstantSource needs a name, such as \"level 1\".");
  if (host_of(reinterpret_cast<std::uintptr_t>(this))) {
    fail("The ConstantSource '" + std::string{name} +
         "' lies in a world, but cannot rewind. Keep it beside the game, and only what load() gives in the "
         "world.");
  }
  const Bookkeeping bookkeeping;
  loader_ = std::unique_ptr<ConstantLoader>{
      new ConstantLoader{{std::string{name}, digest.value()}, std::move(load)}};
}

ConstantSourceBase::~ConstantSourceBase() = default;

const ConstantId& ConstantSourceBase::id() const noexcept { return loader_->id; }

ConstantRef ConstantSourceBase::load() const {
  if (current_context && !current_context->runtime->frozen) declare_in(*current_context->runtime, id());
  std::shared_ptr<const LoadedConstant> loaded;
  {
    std::optional<RulesOutside> as_logic;
    if (current_context) as_logic.emplace(current_context->runtime->state->rules);
    const auto return_to_world =
        defer([context = std::exchange(current_context, nullptr)] { current_context = context; });
    const std::scoped_lock lock{loader_->mutex};
    loaded = loader_->loaded.lock();
    if (!loaded) loader_->loaded = loaded = std::make_shared<LoadedConstant>(id(), loader_->load());
  }
  return ConstantRef{loaded.get()};
}

}  // namespace detail

void World::declare(const detail::ConstantSourceBase& source) { detail::declare_in(*runtime_, source.id()); }

std::vector<ConstantId> World::constants() const {
  std::vector<ConstantId> ids;
  for (const auto& [name, digest] : runtime_->layers.get<detail::Declared>().digests)
    ids.push_back({name, digest});
  return ids;
}

}  // namespace takt
