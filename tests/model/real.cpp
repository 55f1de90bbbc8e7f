// Runs a program on Takt: its loop, signals and control.
#include "real.hpp"

#include <exception>
#include <takt/detail/world/validate.hpp>

namespace model::real {
namespace {

class Raised : public std::exception {
 public:
  explicit Raised(std::string_view text) : text_(text) {}
  [[nodiscard]] const char* what() const noexcept override { return text_.c_str(); }

 private:
  takt::string text_;
};

takt::Seconds duration(const Node& node) { return takt::Seconds{node.frames() / rate}; }

/// The code between the steps. Nothing of it rewinds.
class Loop {
 public:
  explicit Loop(Log& log) : machine_(world_.make<Machine>(world_, log)) {}
  Loop(const Loop&) = delete;
  Loop& operator=(const Loop&) = delete;
  ~Loop() { world_.scope().cancel(); }

  void run(const Node& node) {
    switch (node.op) {
      case Op::step:
      case Op::step_or_restore: return step(node);
      case Op::save: return world_.snapshot(saved_);
      case Op::restore: return restore();
      case Op::recall:
        for (const takt::Fault& fault : kept_) note('K', node, fault);
        return;
      case Op::forget: return kept_.clear();
      default: machine_.act(node, {});
    }
  }

 private:
  void step(const Node& node) {
    try {
      world_.step();
    } catch (const takt::Fault& fault) {
      if (node.op == Op::step_or_restore) restore();
      note('F', node, fault);
      kept_.push_back(fault);
    }
    takt::detail::validate(world_);
  }

  void restore() {
    if (saved_.size() == 0) return;
    world_.restore(saved_);
    takt::detail::validate(world_);
  }

  void note(char what, const Node& node, const takt::Fault& fault) {
    for (const takt::Failure& failure : fault.failures()) machine_.note(what, node, digest(failure.message));
  }

  takt::World world_{{.frames_per_second = rate, .memory_limit = 1U << 24U}};
  Machine& machine_;
  takt::Snapshot saved_;
  std::vector<takt::Fault> kept_;
};

}  // namespace

Machine::Machine(takt::World& world, Log& log) : world_(world), log_(log) {
  scopes_[0] = &world.scope();
  for (std::size_t i = 1; i < scope_count; ++i) scopes_[i] = &scopes_[parent_of[i]]->make<takt::Scope>();
  for (std::size_t i = 0; i < scope_count; ++i) places_[i] = &scopes_[i]->make<Signals>();
}

void Machine::act(const Node& node, Site site) {
  if (node.op < Op::give) {
    act_on_scope(node);
  } else {
    act_on_holder(node, site.holder);
  }
  if (node.reads_owners()) read_owners(node, site.holder);
}

void Machine::act_on_scope(const Node& node) {
  Signals& place = *places_[node.scope];
  takt::Scope& scope = *scopes_[node.scope];
  switch (node.op) {
    case Op::emit: return place.pulse.emit();
    case Op::set: return place.signal.set(node.number % 3);
    case Op::add: return place.sum.add(node.number);
    case Op::post: return place.events.emit(node.id);
    case Op::push: return place.queue.push(node.id);
    case Op::cancel_task: return handles_[node.slot()].cancel();
    case Op::cancel_scope: return scope.cancel();
    case Op::pause: pauses_[node.slot()] = scope.pause(); return;
    case Op::unpause:
      for (takt::PauseToken& pause : pauses_) pause.release();
      return;
    case Op::set_speed: return scope.set_speed(node.speed());
    case Op::spawn: return spawned_ < spawn_budget ? spawn(node, scope, nullptr) : void();
    default:
      note('p', node, static_cast<bool>(place.pulse));
      note('v', node, (10 * place.signal.previous()) + place.signal.get());
      note('s', node, place.sum.get());
      for (const int event : place.events) note('e', node, event);
      note('q', node, static_cast<std::int64_t>(place.queue.size()));
      note('t', node, static_cast<std::int64_t>(scope.size()));
      note('h', node, handles_[node.slot()].running());
  }
}

void Machine::act_on_children(const Node& node, Site site) {
  for (const Node& child : node.children) act(child, site);
}

void Machine::raise(const Node& node) { throw Raised{node.message()}; }

takt::Task<> Machine::run(const Node& node, Site site) {
  Signals& place = *places_[node.scope];
  switch (node.op) {
    case Op::next_frame: co_await takt::next_frame(); break;
    case Op::wait_frames: co_await takt::wait_frames(node.number / 2); break;
    case Op::wait: co_await takt::wait(duration(node)); break;
    case Op::until_nth: co_await takt::until([&] { return world_.frame() % (node.number + 1) == 0; }); break;
    case Op::pulse: co_await place.pulse; break;
    case Op::changed: co_await place.signal.changed(); break;
    case Op::rose: co_await place.signal.rose(); break;
    case Op::fell: co_await place.signal.fell(); break;
    case Op::until_set: co_await takt::until(place.signal); break;
    case Op::event: note('E', node, co_await place.events); break;
    case Op::pop: note('Q', node, co_await place.queue.pop()); break;
    case Op::task_end: co_await handles_[node.slot()]; break;
    case Op::join: co_await scopes_[node.scope]->join(); break;
    case Op::join_held: co_await scope_of(pick(node, site.holder), node).join(); break;
    case Op::at_once: act_on_children(node, site); break;
    case Op::raise: act_on_children(node, site); raise(node);
    case Op::hold: co_await hold(node, site); break;
    case Op::sequence:
    case Op::repeat:
    case Op::attempt: co_await in_order(node, site); break;
    case Op::any: note('W', node, static_cast<std::int64_t>(co_await race(node.children, site))); break;
    case Op::all: co_await together(node.children, site); break;
    default: act(node, site);
  }
}

takt::Task<> Machine::in_order(const Node& node, Site site) {
  const auto guard = takt::defer([&] { note('~', node, takt::frame()); });
  for (int round = node.op == Op::repeat ? 3 : 1; round > 0; --round) {
    for (const Node& child : node.children) {
      try {
        co_await run(child, site);
      } catch (const std::exception& error) {
        if (node.op != Op::attempt) throw;
        note('!', child, digest(error.what()));
      }
      note('.', child, takt::frame());
    }
  }
}

takt::vector<takt::Task<>> Machine::tasks_for(const std::vector<Node>& nodes, Site site) {
  takt::vector<takt::Task<>> tasks;
  for (const Node& node : nodes) tasks.push_back(run(node, site));
  return tasks;
}

// Where it can, a branch is a bare wait with no coroutine.
takt::Task<std::size_t> Machine::race(const std::vector<Node>& nodes, Site site) {
  const Node& first = nodes[0];
  const Node& second = nodes[1];
  if (nodes.size() > 2) co_return (co_await takt::any(tasks_for(nodes, site))).index;
  Signals& place = *places_[first.scope];
  if (second.op == Op::wait && first.op == Op::pulse)
    co_return (co_await takt::timeout(duration(second), place.pulse)).has_value() ? 0 : 1;
  if (second.op == Op::wait && first.op == Op::wait)
    co_return (co_await takt::any(takt::wait(duration(first)), takt::wait(duration(second)))).index();
  if (second.op == Op::next_frame && first.op == Op::wait)
    co_return (co_await takt::any(takt::wait(duration(first)), takt::next_frame())).index();
  if (second.op == Op::pulse && first.op == Op::wait_frames)
    co_return (co_await takt::any(takt::wait_frames(first.number / 2), places_[second.scope]->pulse)).index();
  if (second.op == Op::wait)
    co_return (co_await takt::timeout(duration(second), run(first, site))).has_value() ? 0 : 1;
  if (first.op == Op::pulse) co_return (co_await takt::any(place.pulse, run(second, site))).index();
  if (first.op == Op::wait_frames)
    co_return (co_await takt::any(takt::wait_frames(first.number / 2), run(second, site))).index();
  co_return (co_await takt::any(run(first, site), run(second, site))).index();
}

takt::Task<> Machine::together(const std::vector<Node>& nodes, Site site) {
  if (nodes.size() > 2) {
    co_await takt::all(tasks_for(nodes, site));
  } else if (nodes[0].op == Op::wait) {
    co_await takt::all(takt::wait(duration(nodes[0])), run(nodes[1], site));
  } else {
    co_await takt::all(run(nodes[0], site), run(nodes[1], site));
  }
}

}  // namespace model::real

model::Log model::run_on_takt(const Program& program) {
  Log log;
  {
    real::Loop loop{log};
    for (const Node& node : program) loop.run(node);
  }
  return log;
}
