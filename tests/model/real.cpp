// Runs a program on Takt.
#include <optional>
#include <takt/takt.hpp>

#include "program.hpp"

namespace model {
namespace {

struct Raised {};

struct Signals {
  takt::Pulse pulse;
  takt::Signal<int> signal;
  takt::Sum<int> sum;
  takt::Events<int> events;
  takt::Queue<int> queue;
};

class Machine {
 public:
  Machine(takt::World& world, Log& log) : world_(world), log_(log) {
    scopes_[0] = &world.scope();
    for (std::size_t i = 1; i < scope_count; ++i) scopes_[i] = &scopes_[parent_of[i]]->make<takt::Scope>();
    for (std::size_t i = 0; i < scope_count; ++i) places_[i] = &scopes_[i]->make<Signals>();
  }

  void act(const Node& node) {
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
      case Op::spawn:
        if (spawned_++ < spawn_budget)
          handles_[node.slot()] = scope.spawn({.phase = static_cast<takt::Phase>(node.number / 3)},
                                              &Machine::run, this, node.children[0]);
        return;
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

 private:
  void note(char what, const Node& node, std::int64_t value) {
    log_.push_back({what, world_.frame(), node.id, value});
  }
  static takt::Seconds duration(const Node& node) { return takt::Seconds{node.frames() / rate}; }

  takt::Task<> run(const Node& node) {
    Signals& place = *places_[node.scope];
    switch (node.op) {
      case Op::next_frame: co_await takt::next_frame(); break;
      case Op::wait_frames: co_await takt::wait_frames(node.number / 2); break;
      case Op::wait: co_await takt::wait(duration(node)); break;
      case Op::until_nth:
        co_await takt::until([&] { return world_.frame() % (node.number + 1) == 0; });
        break;
      case Op::pulse: co_await place.pulse; break;
      case Op::changed: co_await place.signal.changed(); break;
      case Op::rose: co_await place.signal.rose(); break;
      case Op::fell: co_await place.signal.fell(); break;
      case Op::until_set: co_await takt::until(place.signal); break;
      case Op::event: note('E', node, co_await place.events); break;
      case Op::pop: note('Q', node, co_await place.queue.pop()); break;
      case Op::task_end: co_await handles_[node.slot()]; break;
      case Op::join: co_await scopes_[node.scope]->join(); break;
      case Op::raise: throw Raised{};
      case Op::sequence:
      case Op::repeat:
      case Op::attempt: co_await in_order(node); break;
      case Op::any: note('W', node, static_cast<std::int64_t>(co_await race(node.children))); break;
      case Op::all: co_await together(node.children); break;
      default: act(node);
    }
  }

  takt::Task<> in_order(const Node& node) {
    const auto guard = takt::defer([&] { note('~', node, takt::frame()); });
    for (int round = node.op == Op::repeat ? 3 : 1; round > 0; --round) {
      for (const Node& child : node.children) {
        try {
          co_await run(child);
        } catch (...) {
          if (node.op != Op::attempt) throw;
          note('!', child, 0);
        }
        note('.', child, takt::frame());
      }
    }
  }

  takt::vector<takt::Task<>> tasks_for(const std::vector<Node>& nodes) {
    takt::vector<takt::Task<>> tasks;
    for (const Node& node : nodes) tasks.push_back(run(node));
    return tasks;
  }

  // Where it can, a branch is a bare wait with no coroutine.
  takt::Task<std::size_t> race(const std::vector<Node>& nodes) {
    const Node& first = nodes[0];
    const Node& second = nodes[1];
    if (nodes.size() > 2) co_return (co_await takt::any(tasks_for(nodes))).index;
    Signals& place = *places_[first.scope];
    if (second.op == Op::wait && first.op == Op::pulse)
      co_return (co_await takt::timeout(duration(second), place.pulse)).has_value() ? 0 : 1;
    if (second.op == Op::wait && first.op == Op::wait)
      co_return (co_await takt::any(takt::wait(duration(first)), takt::wait(duration(second)))).index();
    if (second.op == Op::next_frame && first.op == Op::wait)
      co_return (co_await takt::any(takt::wait(duration(first)), takt::next_frame())).index();
    if (second.op == Op::pulse && first.op == Op::wait_frames)
      co_return (co_await takt::any(takt::wait_frames(first.number / 2), places_[second.scope]->pulse))
          .index();
    if (second.op == Op::wait)
      co_return (co_await takt::timeout(duration(second), run(first))).has_value() ? 0 : 1;
    if (first.op == Op::pulse) co_return (co_await takt::any(place.pulse, run(second))).index();
    if (first.op == Op::wait_frames)
      co_return (co_await takt::any(takt::wait_frames(first.number / 2), run(second))).index();
    co_return (co_await takt::any(run(first), run(second))).index();
  }

  takt::Task<> together(const std::vector<Node>& nodes) {
    if (nodes.size() > 2) {
      co_await takt::all(tasks_for(nodes));
    } else if (nodes[0].op == Op::wait) {
      co_await takt::all(takt::wait(duration(nodes[0])), run(nodes[1]));
    } else {
      co_await takt::all(run(nodes[0]), run(nodes[1]));
    }
  }

  takt::World& world_;
  Log& log_;
  std::array<takt::Scope*, scope_count> scopes_{};
  std::array<Signals*, scope_count> places_{};
  std::array<takt::TaskHandle, scope_count> handles_;
  std::array<takt::PauseToken, scope_count> pauses_;
  int spawned_ = 0;
};

}  // namespace

Log run_on_takt(const Program& program) {
  Log log;
  takt::World world{{.frames_per_second = rate, .memory_limit = 1U << 24U}};
  world.on_fault([&](const takt::Fault& fault) {
    log.push_back({'F', world.frame(), 0, std::ssize(fault.failures())});
  });
  auto& machine = world.make<Machine>(world, log);
  takt::Snapshot saved;
  for (const Node& node : program) {
    if (node.op == Op::step) world.step();
    if (node.op == Op::save) world.snapshot(saved);
    if (node.op == Op::restore && saved.size() > 0) world.restore(saved);
    if (node.op < Op::step) machine.act(node);
  }
  world.scope().cancel();
  return log;
}

}  // namespace model
