#include <algorithm>

#include "base/exceptions.hpp"
#include "graphics/hashing_canvas.hpp"
#include "takt/controls.hpp"
#include "takt/defer.hpp"
#include "takt/detail/graphics/last_picture.hpp"
#include "takt/detail/scenes/scene_base.hpp"
#include "takt/digest.hpp"
#include "takt/scene_list.hpp"
#include "takt/skip.hpp"
#include "takt/waits.hpp"
#include "tasks/runtime.hpp"

namespace takt::detail {
namespace {

constexpr int most_switches_between_frames = 1000;

// Code that runs between frames is no task's, but it fails as one does.
template <class Fn>
void run_as(Scope& root, const TypeTag& scene, const char* function, Fn fn) {
  attempt(fn, [&] {
    const Bookkeeping bookkeeping;
    Runtime& runtime = *node_of(root).runtime;
    runtime.failures.add(failure_of(runtime, std::current_exception(), scene.name() + function, {}));
  });
}

void call_hook(Visit& visit, void (SceneBase::*hook)(), const char* name) {
  Context context{node_of(*visit.scope), visit.recipe.type.label()};
  context.called = true;
  run_as(visit.director.services.root, visit.recipe.type, name, [&] { (visit.scene->*hook)(); });
}

// `Level`, of `game::Level<3>`. Compilers spell namespaces and template arguments each in their own way.
std::string bare_name(const TypeTag& type) {
  std::string name;
  int depth = 0;
  for (const char letter : type.name()) {
    if (letter == '<' || letter == '(') ++depth;
    if (depth == 0 && (letter == ':' || letter == ' ')) {
      name.clear();
    } else if (depth == 0) {
      name += letter;
    }
    if (letter == '>' || letter == ')') --depth;
  }
  return name;
}

}  // namespace

Visit& SceneBase::visit() const {
  if (!visit_) fail("A scene cannot reach its game from its constructor. Do this in enter().");
  return *visit_;
}

Asker::Asker() : within(SkipMark::enclosing()) {}

Asker::~Asker() {
  if (linked()) visit->finished = true;
}

void Director::close_all() {
  while (!stack_.empty()) close(stack_.size() - 1);
}

void Director::restart() noexcept {
  removes_.reset();
  next_.reset();
  loaded_.clear();
}

std::size_t Director::size_under_menus() const {
  std::size_t size = stack_.size();
  while (size > 0 && stack_[size - 1]->value.scene->is_menu()) --size;
  return size;
}

void Director::leave_menus(const Input& next) {
  if (const std::size_t kept = size_under_menus(); kept > 0) {
    for (std::size_t index = kept; index < stack_.size(); ++index) stack_[index]->value.finished = true;
    switch_scenes();
  }
  services.controls.hold_already(next);
}

bool Director::request(Removes removes, Recipe next, Asker* asker) {
  if (switching()) return false;
  if (next.make && !next.has_arguments) {
    // After a live reload, the program's own code for this scene is the old one.
    for (const NamedScene& listed : SceneListAccess::all(services.names))
      if (listed.library && listed.type.signature == next.type.signature) next = listed.recipe(services.root);
  }
  if (next.make) next_ = Box<Visit>::make(node_of(services.root), *this, std::move(next));
  if (asker) {
    asker->visit = &next_->value;
    next_->value.askers.push(*asker);
  }
  removes_ = removes;
  return true;
}

Recipe Director::recipe_named(std::string_view name) const {
  return SceneListAccess::find(services.names, name).recipe(services.root);
}

void Director::feed(const Input& input) {
  if (stack_.empty() || rules_before(Rules::version_2)) return services.controls.feed(input);
  services.controls.feed_scene(input, stack_.back()->value.held);
}

// The hooks of one switch may ask for the next, as when a level's `enter` pushes its briefing.
void Director::switch_scenes() {
  answered_ = false;
  for (int count = 0; switch_once(); ++count) {
    services.controls.clear_buffer();
    if (count == most_switches_between_frames)
      fail("Scenes switch without end. Ask for the next switch from update() or run(), not from enter().");
  }
}

bool Director::switch_once() {
  const std::optional<Removes> removes = std::exchange(removes_, std::nullopt);
  OwnedVisit next = std::move(next_);
  bool changed = removes.has_value();

  if (removes == Removes::top && !stack_.empty()) close(stack_.size() - 1);
  for (std::size_t index = stack_.size(); index-- > 0;) {
    if (removes != Removes::all && !stack_[index]->value.finished) continue;
    close(index);
    changed = true;
  }

  const bool opens = next && !next->value.finished;
  set_top_covered(opens);
  if (opens) open(std::move(next));
  return changed;
}

void Director::open(OwnedVisit next) {
  Visit& visit = next->value;
  const std::size_t below = stack_.size();
  run_as(services.root, TypeTag{visit.recipe.type}, "", [&] { construct(std::move(next)); });
  if (stack_.size() == below) return set_top_covered(false);
  answered_ = false;

  if (std::ranges::find(loaded_, visit.recipe.type) == loaded_.end()) {
    loaded_.push_back(visit.recipe.type);
    call_hook(visit, &SceneBase::load, "::load");
  }
  call_hook(visit, &SceneBase::enter, "::enter");
}

void Director::construct(OwnedVisit next) {
  Visit& visit = next->value;
  const std::optional<RandomStream> stream = visit.recipe.stream;
  Scope& scope = stream ? visit.scope.emplace(services.root, *stream) : visit.scope.emplace(services.root);
  const std::string name = visit.recipe.type.name();
  scope.set_name(name);
  node_of(scope).details->value.is_scene = true;
  visit.scene = &visit.recipe.make(scope, *visit.recipe.arguments);
  visit.scene->visit_ = &visit;
  stack_.push_back(std::move(next));

  if (const Asker* asker = visit.askers.front(); asker && asker->within) asker->within->pass_into(scope);
  scope.spawn({.name = "handle_input", .phase = Phase::input}, poll_input, *visit.scene);
  scope.spawn({.name = name}, play, *visit.scene);
}

void Director::close(std::size_t index) {
  const OwnedVisit leaving = std::move(stack_[index]);
  stack_.erase(stack_.begin() + static_cast<std::ptrdiff_t>(index));
  if (index == stack_.size() && leaving->value.askers.front()) answered_ = true;
  call_hook(leaving->value, &SceneBase::leave, "::leave");
}

std::uint64_t Director::digest() const {
  Digest sum;
  for (const OwnedVisit& visit : stack_) sum.add(bare_name(visit->value.recipe.type));
  return sum.value();
}

const char* Director::label_at(std::size_t index) const noexcept {
  return stack_[index]->value.recipe.type.label();
}

void Director::set_top_covered(bool covered) {
  if (stack_.empty()) return;
  Visit& top = stack_.back()->value;
  if (std::exchange(top.covered, covered) == covered) return;
  top.pause = covered ? top.scope->pause() : PauseToken{};
  call_hook(top, covered ? &SceneBase::covered : &SceneBase::uncovered,
            covered ? "::covered" : "::uncovered");
}

// An asker may well switch scenes as soon as it has its answer, and must not flash up until it has.
void Director::draw(Canvas& canvas, LastPicture& last) const {
  if (answered_ && !stack_.empty() && last.repeat(canvas)) return;
  last.start(canvas, !stack_.empty() && stack_.back()->value.askers.front());
  const auto stop = defer([&] { LastPicture::stop(canvas); });

  std::size_t first = stack_.size();
  for (bool sees_through = true; sees_through && first > 0;)
    sees_through = stack_[--first]->value.scene->transparent();
  std::vector<Failure> failures;
  for (; first < stack_.size() && failures.empty(); ++first) {
    const Visit& visit = stack_[first]->value;
    HashingCanvas::begin_scene(canvas, visit.recipe.type.label());
    attempt([&] { visit.scene->draw(canvas); },
            [&] {
              failures.push_back(failure_of(*node_of(services.root).runtime, std::current_exception(),
                                            visit.recipe.type.name() + "::draw", {}));
            });
  }
  if (!failures.empty()) raise(Fault{std::move(failures)});
}

Task<> Director::poll_input(SceneBase& scene) {
  for (;;) {
    scene.handle_input();
    co_await next_frame();
  }
}

}  // namespace takt::detail
