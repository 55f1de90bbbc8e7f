#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <source_location>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "takt/containers.hpp"
#include "takt/detail/base/list.hpp"
#include "takt/detail/scopes/box.hpp"
#include "takt/input.hpp"
#include "takt/scope.hpp"
#include "takt/task.hpp"

// Scenes and their stack, with the types of the game taken out.

namespace takt {

class Audio;
class Canvas;
class Controls;
class Inbox;
class Saves;
class SceneList;
class Together;

namespace detail {

class Director;
class LastPicture;
class SkipMark;
struct Visit;

/// Tells types apart without RTTI, also across shared libraries.
struct TypeTag {
  std::string_view signature;
  std::size_t size = 0;

  bool operator==(const TypeTag&) const = default;
  [[nodiscard]] std::string name() const;
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is a function's whole name
  [[nodiscard]] const char* label() const noexcept { return signature.data(); }
};

template <class T>
TypeTag tag_of() noexcept {
  return {std::source_location::current().function_name(), sizeof(T)};
}

/// The hooks are described in scene.hpp.
class SceneBase {
 public:
  SceneBase(const SceneBase&) = delete;
  SceneBase& operator=(const SceneBase&) = delete;
  virtual ~SceneBase() = default;

  virtual void load() {}
  virtual void enter() {}
  virtual void handle_input() {}
  virtual void update() {}
  virtual void draw(Canvas& /*canvas*/) const {}
  virtual void covered() {}
  virtual void uncovered() {}
  virtual void leave() {}
  [[nodiscard]] virtual bool transparent() const { return false; }
  [[nodiscard]] virtual bool is_menu() const { return false; }

 protected:
  SceneBase() = default;

  /// Fails in the scene's constructor.
  [[nodiscard]] Visit& visit() const;

 private:
  friend class Director;
  virtual Task<> play() = 0;

  Visit* visit_ = nullptr;
};

/// A task that waits for a scene to leave. If the task ends first, the scene leaves too.
struct Asker : Link<Asker> {
  Asker();
  ~Asker();

  Visit* visit = nullptr;
  SkipMark* within;  // the `skippable` that it asks from, if any
};

template <class Result>
struct Answer : Asker {
  std::optional<Result> value;
};

/// How to make a scene, kept from the request to the end of its frame.
struct Recipe {
  TypeTag type;
  Owned<> arguments;
  SceneBase& (*make)(Scope& scope, Object& arguments) = nullptr;
  std::optional<RandomStream> stream{};
  bool has_arguments = false;
};

template <class S>
std::optional<RandomStream> stream_of() noexcept {
  if constexpr (requires {
                  { S::random_stream } -> std::convertible_to<RandomStream>;
                })
    return S::random_stream;
  return std::nullopt;
}

template <class S>
inline constexpr bool has_run_and_update =
    !requires { requires std::is_same_v<decltype(&S::run), typename S::PlainRun>; } &&
    (!requires { &S::update; } || requires { requires std::is_invocable_v<decltype(&S::update), S&> && !std::is_same_v<decltype(&S::update), void (SceneBase::*)()>; });

template <class S, class... Args>
Recipe recipe_for(Scope& home, Args&&... args) {
  static_assert(
      !has_run_and_update<S>,
      "This scene has both run() and update(), and run() takes the place of update(). Give update() "
      "another name, and call it from run() or from a task of its own.");
  static_assert(
      std::is_constructible_v<S, std::unwrap_ref_decay_t<Args>...> ||
          !std::is_constructible_v<S, std::unwrap_ref_decay_t<Args>&...>,
      "This scene's constructor takes a reference, and its arguments are copied. Pass std::ref(variable), "
      "for a variable that outlives the scene.");
  using Arguments = std::tuple<std::unwrap_ref_decay_t<Args>...>;
  return {tag_of<S>(), Box<Arguments>::make(node_of(home), take_in<Args>(node_of(home), args)...),
          [](Scope& scope, Object& box) -> SceneBase& {
            return std::apply(
                [&](auto&&... each) -> S& { return scope.make<S>(std::forward<decltype(each)>(each)...); },
                std::move(static_cast<Box<Arguments>&>(box).value));
          },
          stream_of<S>(), sizeof...(Args) > 0};
}

/// One stay of a scene on the stack, from the request on.
struct Visit {
  Visit(Director& by, Recipe how) noexcept : director(by), recipe(std::move(how)) {}

  Director& director;
  Recipe recipe;
  List<Asker> askers{};
  SceneBase* scene = nullptr;
  PauseToken pause{};
  std::array<std::uint32_t, Input::seat_count> held{};  // in the last frame that it ran
  bool covered = false;
  bool finished = false;
  std::optional<Scope> scope{};  // goes first, as the scene's destructors may still use the rest
};

/// What every scene can reach.
struct Services {
  Scope& root;
  Controls& controls;
  Audio& audio;
  Inbox& inbox;
  Saves& saves;
  Together& together;
  const SceneList& names;
  Object* shared = nullptr;  // a `Box` of the game's shared state
};

/// Keeps the stack of scenes, and carries out switches between frames.
class Director {
 public:
  enum class Removes : std::uint8_t { none, top, all };

  explicit Director(const Services& reachable) : services(reachable) {}

  /// False if a switch has been asked for already.
  bool request(Removes removes, Recipe next = {}, Asker* asker = nullptr);
  [[nodiscard]] bool switching() const noexcept { return removes_.has_value(); }
  [[nodiscard]] Recipe recipe_named(std::string_view name) const;

  /// Gives the controls the next frame's input.
  void feed(const Input& input);

  /// These two call the scenes' hooks. One that throws is noted as a failure of the world, like a task.
  void switch_scenes();
  void close_all();
  /// Forgets the pending switch, and which scenes have loaded.
  void restart() noexcept;
  void draw(Canvas& canvas, LastPicture& last) const;
  [[nodiscard]] std::size_t size() const noexcept { return stack_.size(); }
  /// Of the types of the scenes on the stack, in their order.
  [[nodiscard]] std::uint64_t digest() const;
  /// Of the type of a scene on the stack, from the lowest.
  [[nodiscard]] const char* label_at(std::size_t index) const noexcept;

  /// The size of the stack without the menus on its top.
  [[nodiscard]] std::size_t size_under_menus() const;
  /// Has those menus leave, unless nothing else is on the stack. What `next` holds then counts as no press.
  void leave_menus(const Input& next);

  Services services;

 private:
  using OwnedVisit = Owned<Box<Visit>>;

  bool switch_once();
  void open(OwnedVisit next);
  void construct(OwnedVisit next);
  void close(std::size_t index);
  void set_top_covered(bool covered);
  static Task<> poll_input(SceneBase& scene);
  static Task<> play(SceneBase& scene) { return scene.play(); }

  vector<OwnedVisit> stack_;
  vector<TypeTag> loaded_;
  std::optional<Removes> removes_;  // set while a switch is pending
  OwnedVisit next_;
  bool answered_ = false;  // an asked scene has just left the top, and its asker has had no turn since
};

}  // namespace detail
}  // namespace takt
