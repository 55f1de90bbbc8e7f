#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <new>
#include <optional>
#include <source_location>
#include <type_traits>
#include <utility>
#include <vector>

#include "takt/map.hpp"
#include "takt/pool.hpp"
#include "takt/scope.hpp"
#include "takt/task.hpp"
#include "takt/waits.hpp"

namespace takt {

class Canvas;

namespace detail {

template <class Result, class Kind, class Next, class... More>
void takes_canvas_and_more(Result (Kind::*draw)(Canvas&, Next, More...) const);

/// The two tasks of an actor. Faults and views show these functions as `Kind::update` and `Kind::run`.
template <class Kind>
struct Actor {
  static Task<> update(Kind& object) {
    if constexpr (std::is_void_v<decltype(object.update())>) {
      for (;;) {
        object.update();
        co_await next_frame();
      }
    } else {
      static_assert(std::same_as<decltype(object.update()), bool>,
                    "An actor's update() returns void or bool. Call a coroutine run().");
      while (object.update()) co_await next_frame();
    }
  }

  static Task<> run(Kind& object) { co_await object.run(); }

  /// Avoids the wrapper coroutine above, if `run` already returns a `Task<>`.
  static Task<> life_of(Kind& object) {
    if constexpr (std::same_as<decltype(object.run()), Task<>>) {
      return object.run();
    } else {
      return run(object);
    }
  }

  /// The spawn sites of the two, which name their tasks.
  static std::source_location update() noexcept { return std::source_location::current(); }
  static std::source_location run() noexcept { return std::source_location::current(); }
};

}  // namespace detail

/// A `Pool` of objects that act by themselves. Each is made in a scope of its own, so the signals in it and
/// the tasks that it spawns into `current_scope()` pause with it, and end before it is destroyed.
///
/// An object needs no base class, and may have any of these:
///
///     Task<> run()                its behaviour. When it returns or throws, the object is removed
///     void update()               called each frame in the logic phase, before `run` resumes
///     bool update()               the same, but false removes the object. In both forms, so does a throw
///     void draw(Canvas&, ...) const   for `Actors::draw`
template <class T>
class Actors {
  struct Entry;

  /// What differs between the kinds of object. As a wait, it starts `run()` in the actor's first turn.
  struct Conduct : detail::Wait {
    virtual void draw(const T& object, Canvas& canvas) const = 0;
    /// Whether its kind has a `draw` of its own, which a call through `T` would miss.
    [[nodiscard]] virtual bool hides_draw() const noexcept = 0;
  };

  template <class Kind>
  struct ConductOf final : Conduct {
    void draw([[maybe_unused]] const T& object, [[maybe_unused]] Canvas& canvas) const override {
      if constexpr (requires(const Kind& kind) { kind.draw(canvas); }) {
        static_cast<const Kind&>(object).draw(canvas);
      } else if constexpr (requires { &Kind::draw; }) {
        detail::fail("This actor's draw takes more than the canvas. Give the rest to Actors::draw.");
      }
    }

    [[nodiscard]] bool hides_draw() const noexcept override {
      return !std::is_polymorphic_v<T> && !std::is_same_v<Kind, T> &&
             !requires { requires std::is_same_v<decltype(&Kind::draw), decltype(&T::draw)>; };
    }

    detail::Poll poll([[maybe_unused]] detail::Line& line) override {
      if constexpr (requires(Kind& kind) { kind.run(); }) {
        auto& object = static_cast<Kind&>(*static_cast<Entry&>(current_scope()).object);
        as_wait(detail::Actor<Kind>::life_of(object)).begin_branch(line);
      }
      return detail::Poll::done;
    }

    [[nodiscard]] detail::Awaited describe(const detail::Clock& /*clock*/,
                                           std::int64_t /*now*/) const noexcept override {
      return {};
    }
  };

  struct Entry : Scope {
    template <class Kind, class... Args>
    explicit Entry(std::type_identity<Kind> /*kind*/, Args&&... args)
        : object(&make<Kind>(std::forward<Args>(args)...)) {
      static_assert(sizeof(ConductOf<Kind>) == sizeof(storage));
      ::new (storage.data()) ConductOf<Kind>;
    }

    [[nodiscard]] Conduct& conduct() const noexcept {
      return *std::launder(reinterpret_cast<Conduct*>(storage.data()));
    }

    T* object;
    alignas(Conduct) mutable std::array<std::byte, sizeof(Conduct)> storage;
  };

  template <class Item, class Inner>
  class BasicIterator {
   public:
    using value_type = T;
    using difference_type = std::ptrdiff_t;
    using iterator_category = std::forward_iterator_tag;

    BasicIterator() = default;
    explicit BasicIterator(Inner inner) noexcept : inner_(inner) {}
    Item& operator*() const noexcept { return *inner_->object; }
    Item* operator->() const noexcept { return inner_->object; }
    BasicIterator& operator++() noexcept { return *this = BasicIterator{std::next(inner_)}; }
    BasicIterator operator++(int) noexcept { return BasicIterator{inner_++}; }
    bool operator==(const BasicIterator&) const = default;

   private:
    Inner inner_;
  };

 public:
  using Iterator = BasicIterator<T, typename Pool<Entry>::Iterator>;
  using ConstIterator = BasicIterator<const T, typename Pool<Entry>::ConstIterator>;

  /// Belongs to the current scope. Outside `make` and tasks there is none, which is an `Error`.
  Actors() { hook_into_pool(); }
  /// Belongs to `scope`, which may be a `World`.
  explicit Actors(Scope& scope) : pool_(scope) { hook_into_pool(); }
  /// These two use a random stream of their own, so adding an object leaves the scope's stream unchanged.
  explicit Actors(RandomStream stream) : pool_(stream) { hook_into_pool(); }
  Actors(Scope& scope, RandomStream stream) : pool_(scope, stream) { hook_into_pool(); }

  /// Constructs a `T`, or a `Kind` derived from it, now. It first acts when the logic phase next comes.
  template <class Kind = T, class... Args>
    requires std::convertible_to<Kind*, T*>
  Handle<T> add(Args&&... args) {
    constexpr bool updates = requires(Kind& object) { object.update(); };
    constexpr bool runs = requires(Kind& object) { object.run(); };
    static_assert(updates || !requires { &Kind::update; }, "An actor's update() takes no arguments.");
    static_assert(runs || !requires { &Kind::run; }, "An actor's run() takes no arguments.");

    static_assert(
        requires(const Kind& object, Canvas& canvas) { object.draw(canvas); } ||
            requires { detail::takes_canvas_and_more(&Kind::draw); } || !requires { &Kind::draw; },
        "An actor's draw is void draw(takt::Canvas&) const, or has more parameters after the canvas.");

    const Handle<Entry> handle = pool_.add(std::type_identity<Kind>{}, std::forward<Args>(args)...);
    bool started = false;
    const auto undo = defer([&] {
      if (!started) remove(outer(handle));
    });
    Entry& entry = *pool_.get(handle);
    detail::ScopeNode& scope = detail::node_of(entry);
    using Tasks = detail::Actor<Kind>;
    if constexpr (updates) {
      const detail::Context context{scope};
      detail::spawn_for_actor(scope,
                              detail::release_coroutine(Tasks::update(static_cast<Kind&>(*entry.object))),
                              Tasks::update());
    }
    if constexpr (runs) detail::spawn_for_actor(scope, entry.conduct(), Tasks::run());
    if (handles_) handles_->insert_or_assign(entry.object, outer(handle));
    started = true;
    return outer(handle);
  }

  /// Cancels the object's tasks and makes the handle dead, at once. The object is destroyed when this phase
  /// ends. Returns false if the handle was already dead.
  bool remove(Handle<T> handle) {
    Scope* scope = scope_of(handle);
    if (!scope) return false;
    pool_.remove(inner(handle));
    scope->cancel();
    return true;
  }

  /// The same for the object itself. False if it is none of these, or no longer.
  bool remove(const T& object) {
    if (!handles_) {
      handles_.emplace(pool_.scope());
      for_each([&](Handle<T> handle, const T& each) { handles_->insert_or_assign(&each, handle); });
    }
    const auto found = handles_->find(&object);
    return found != handles_->end() && remove(found->second);
  }

  /// Removes each object for which `predicate` holds.
  template <class Predicate>
  void remove_if(Predicate predicate) {
    pool_.for_each_pinned([&](Handle<Entry> handle, Entry& entry) {
      if (predicate(*entry.object)) remove(outer(handle));
    });
  }

  void clear() {
    remove_if([](const T& /*object*/) { return true; });
  }

  /// The object, or null if the handle is dead.
  [[nodiscard]] T* get(Handle<T> handle) noexcept { return find(handle); }
  [[nodiscard]] const T* get(Handle<T> handle) const noexcept { return find(handle); }

  /// The object's scope, to pause it or to give it a task; or null if the handle is dead.
  [[nodiscard]] Scope* scope_of(Handle<T> handle) noexcept { return pool_.get(inner(handle)); }

  /// Calls `fn(handle, object)` for each object.
  template <class Fn>
  void for_each(Fn fn) {
    pool_.for_each([&](Handle<Entry> handle, Entry& entry) { fn(outer(handle), *entry.object); });
  }
  template <class Fn>
  void for_each(Fn fn) const {
    pool_.for_each(
        [&](Handle<Entry> handle, const Entry& entry) { fn(outer(handle), std::as_const(*entry.object)); });
  }

  /// Draws each object that has a `draw`, in the order of iteration, which is the pool's. Further arguments
  /// go to the `draw` of `T`, so make that virtual if derived kinds have their own.
  template <class... Args>
  void draw(Canvas& canvas, const Args&... args) const {
    for (const Entry& entry : pool_) draw_one(entry, canvas, args...);
  }

  /// The same in the order of adding, so that a newer object covers an older one. It sorts them in each call.
  template <class... Args>
  void draw_oldest_first(Canvas& canvas, const Args&... args) const {
    std::vector<Handle<Entry>> handles;
    handles.reserve(size());
    pool_.for_each([&](Handle<Entry> handle, const Entry& /*entry*/) { handles.push_back(handle); });
    std::sort(handles.begin(), handles.end());
    for (const Handle<Entry> handle : handles) draw_one(*pool_.get(handle), canvas, args...);
  }

  [[nodiscard]] std::size_t size() const noexcept { return pool_.size(); }
  [[nodiscard]] bool empty() const noexcept { return pool_.empty(); }
  [[nodiscard]] Iterator begin() noexcept { return Iterator{pool_.begin()}; }
  [[nodiscard]] Iterator end() noexcept { return {}; }
  [[nodiscard]] ConstIterator begin() const noexcept { return ConstIterator{pool_.begin()}; }
  [[nodiscard]] ConstIterator end() const noexcept { return {}; }

 private:
  static Handle<T> outer(Handle<Entry> handle) noexcept { return std::bit_cast<Handle<T>>(handle); }
  static Handle<Entry> inner(Handle<T> handle) noexcept { return std::bit_cast<Handle<Entry>>(handle); }

  template <class... Args>
  static void draw_one(const Entry& entry, Canvas& canvas, const Args&... args) {
    if constexpr (sizeof...(Args) == 0) {
      entry.conduct().draw(*entry.object, canvas);
    } else {
      if (entry.conduct().hides_draw())
        detail::fail("A derived actor has a draw of its own. Make that of its base virtual.");
      std::as_const(*entry.object).draw(canvas, args...);
    }
  }

  [[nodiscard]] T* find(Handle<T> handle) const noexcept {
    const Entry* entry = pool_.get(inner(handle));
    return entry ? entry->object : nullptr;
  }

  void hook_into_pool() noexcept {
    pool_.owner_.show_objects = nullptr;
    if constexpr (!std::is_trivially_destructible_v<T>) {
      pool_.owner_.show_objects = [](const detail::Member& pool, detail::ExposedSearch& search) {
        for (const Entry& entry : static_cast<const Pool<Entry>&>(pool))
          search.look_at(detail::label_of<T>(), detail::memory_of(*entry.object));
      };
    }
    // An object is removed when its task returns or throws.
    pool_.owner_.task_ended = [](detail::Member& pool, Scope& scope) {
      if (static_cast<Pool<Entry>&>(pool).remove(Pool<Entry>::handle_of(static_cast<Entry&>(scope))))
        scope.cancel();
    };
  }

  Pool<Entry> pool_;
  std::optional<map<const T*, Handle<T>>> handles_;  // only once an object has been removed by reference
};

}  // namespace takt
