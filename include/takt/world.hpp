#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <source_location>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "takt/constant.hpp"
#include "takt/detail/heap/operators.hpp"
#include "takt/error.hpp"
#include "takt/outside.hpp"
#include "takt/rules.hpp"
#include "takt/scope.hpp"
#include "takt/snapshot.hpp"
#include "takt/watch.hpp"

namespace takt {

class Executor;
class World;

namespace detail {

Runtime& runtime_of(const World& world) noexcept;

/// As `World::restore`, but what the heap forbids is not thrown: it gives the cause, and changes nothing.
[[nodiscard]] std::string try_restore(World& world, const SnapshotData& snapshot);

/// The state that `World::track` has named.
struct Tracking {
  /// Calls the `save` functions, and gives the size that `write` needs.
  static std::size_t save(const World& world);
  static void write(const World& world, std::byte* out) noexcept;
  /// Both at once.
  static std::vector<std::byte> bytes(const World& world);
  static void load(World& world, std::span<const std::byte> bytes);
  /// The state alone, to be searched for pointers.
  static std::vector<std::byte> words(const World& world);
};

}  // namespace detail

struct WorldOptions {
  int frames_per_second = 60;
  std::uint64_t seed = 0;
  /// The most that the arena may hold, up to 16 GiB. It is reserved at once and committed as used.
  /// The default is 1 GiB, or 256 MiB where addresses have 32 bits, so that several worlds fit.
  /// A browser cannot reserve memory without taking it, so there it is 64 MiB.
#ifdef __EMSCRIPTEN__
  std::size_t memory_limit = std::size_t{64} << 20U;
#else
  std::size_t memory_limit = std::size_t{1} << (sizeof(void*) < 8 ? 28U : 30U);
#endif
  /// Runs parallel work, and must outlive the world. With none, that work runs on the stepping thread.
  Executor* executor = nullptr;
  /// To play a replay, pass its `ReplayHeader::rules`. Otherwise keep the default.
  Rules rules = Rules::version_3;
  /// What logic allocates with `new` and `malloc` lies in the arena, in a program that takes snapshots. Turn
  /// this off only for a world that is never restored, or whose logic keeps to Takt's containers.
  bool heap_rewinds = true;
};

/// One game: a clock, the tasks and signals that it drives, and the arena that holds them all.
/// Worlds share nothing. Use each from one thread at a time.
class World {
  using Absent = detail::Absent;

 public:
  World() : World(WorldOptions{}) {}
  explicit World(const WorldOptions& options);
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  /// Destroys the root scope.
  ~World();

  /// The root scope. A world converts to it, as in `Pulse{world}`.
  [[nodiscard]] Scope& scope() noexcept { return *root_; }
  operator Scope&() noexcept { return *root_; }

  /// Constructs a `T` in the world's memory, where it lives as long as the world. See `Scope::make`.
  template <class T, class... Args>
  T& make(Args&&... args) {
    return root_->make<T>(std::forward<Args>(args)...);
  }

  /// `spawn([options,] fn, args...)` makes the task `fn(args...)` in the root scope. It starts when its phase
  /// next comes, and keeps `fn` and temporary arguments alive. See `Scope::spawn`.
  template <class Fn, class... Args>
  TaskHandle spawn(const TaskOptions& options, Fn&& fn, Args&&... args) {
    return root_->spawn(options, std::forward<Fn>(fn), std::forward<Args>(args)...);
  }
  template <detail::NotOptions Fn, class A = Absent, class B = Absent, class C = Absent, class D = Absent,
            class E = Absent, class F = Absent, class G = Absent, class H = Absent>
  TaskHandle spawn(Fn&& fn, A&& a = {}, B&& b = {}, C&& c = {}, D&& d = {}, E&& e = {}, F&& f = {},
                   G&& g = {}, H&& h = {}, Absent /*end*/ = {},
                   std::source_location site = std::source_location::current()) {
    return detail::spawn_present(detail::Present<A, B, C, D, E, F, G, H>{}, detail::node_of(*root_), site,
                                 std::forward<Fn>(fn), std::forward<A>(a), std::forward<B>(b),
                                 std::forward<C>(c), std::forward<D>(d), std::forward<E>(e),
                                 std::forward<F>(f), std::forward<G>(g), std::forward<H>(h));
  }
  template <detail::NotOptions Fn, class... Args>
    requires(sizeof...(Args) > 8)
  TaskHandle spawn(Fn&& fn, Args&&... args) {
    return root_->spawn(std::forward<Fn>(fn), std::forward<Args>(args)...);
  }

  /// Runs one frame. If tasks failed, it finishes the frame and then throws a `Fault`; the world stays
  /// usable.
  void step();

  /// The frame that is running or ran last: 0 before the first step.
  [[nodiscard]] std::int64_t frame() const noexcept;
  [[nodiscard]] int frames_per_second() const noexcept;
  [[nodiscard]] std::uint64_t seed() const noexcept;
  [[nodiscard]] Rules rules() const noexcept;

  /// Makes `step()` call `handler` after the frame, instead of throwing. An empty handler undoes this.
  /// Returns the previous handler.
  std::function<void(const Fault&)> on_fault(std::function<void(const Fault&)> handler);

  /// Copies the arena and the tracked variables, and runs no constructor or destructor. It is an `Error`
  /// during a step, while a signal, pool, scope or pause token of this world lives outside the arena, and
  /// while a container in the arena has memory that cannot rewind.
  [[nodiscard]] Snapshot snapshot() const;
  /// The same, into the memory that `reused` already has.
  void snapshot(Snapshot& reused) const;

  /// Goes back, or forward, to a snapshot. It is an `Error` in the same cases as `snapshot`, for another
  /// world's snapshot, and while something outside the world holds memory that logic allocated without an
  /// `Outside`. The world is then left unchanged.
  void restore(const Snapshot& snapshot);

  /// Fails now if memory would make `snapshot` or `restore` fail. Call it now and then during development, to
  /// learn of a missing `Outside` before the first rollback does. The host does so twice a second.
  void check_heap() const;

  /// Makes a plain variable outside the arena part of later snapshots. It must outlive their use.
  template <class T>
  void track(T& variable) {
    static_assert(std::is_trivially_copyable_v<T> && !std::is_const_v<T>,
                  "track copies bytes, so it takes a plain, writable variable. Put anything else in the "
                  "world with make<T>().");
    track_bytes(std::as_writable_bytes(std::span<T, 1>{std::addressof(variable), 1}));
  }

  /// Makes any state outside the arena part of later snapshots. `save` appends it to an empty vector, and
  /// may throw to refuse the snapshot. `load` gets those bytes once the arena is restored, and must not
  /// throw. Pairs are called in the order given, and must work for as long as snapshots are used.
  void track(std::function<void(std::vector<std::byte>&)> save,
             std::function<void(std::span<const std::byte>)> load);

  /// As `takt::watch`, for a watch that ends with the world.
  template <class T>
  void watch(std::string_view name, T&& value, Watched watched = Watched::everywhere) {
    detail::watch(detail::node_of(*root_), root_, name, std::forward<T>(value), watched);
  }

  /// Announces constant data that the world will load later. After the first step, a new name is an `Error`.
  void declare(const detail::ConstantSourceBase& source);
  /// The constant data that the world may use, by name.
  [[nodiscard]] std::vector<ConstantId> constants() const;

  /// The watched values, oldest watch first, including those that are `Watched::by_tools`.
  [[nodiscard]] std::vector<Reading> readings() const;

  /// A hash of the frame number, the random streams and the watched values. It never covers raw memory, so it
  /// is the same across processes, compilers and processors.
  [[nodiscard]] std::uint64_t checksum() const;

  /// A hash of what nobody need watch: the tasks and what each waits for, timers, random streams and the
  /// values of signals. It is the same across processes, targets and rollbacks, for one version of Takt.
  [[nodiscard]] std::uint64_t fingerprint() const;

 private:
  friend detail::Runtime& detail::runtime_of(const World& world) noexcept;
  friend detail::Tracking;

  struct Tracked {
    std::function<void(std::vector<std::byte>&)> save;
    std::function<void(std::span<const std::byte>)> load;
    mutable std::vector<std::byte> saved;  // kept for its memory
  };

  void track_bytes(std::span<std::byte> variable);

  std::shared_ptr<detail::Runtime> runtime_;  // containers that outlive the world keep its arena
  Scope* root_ = nullptr;
  std::function<void(const Fault&)> fault_handler_;
  std::vector<Tracked> tracked_;
};

}  // namespace takt
