// The rules, as naively as they can be put. Nothing sleeps: each frame polls all. A signal is the list of all
// its writes, and a snapshot is a copy. It shares no code with Takt.
#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <utility>

#include "program.hpp"

namespace model {
namespace {

constexpr int lap = 5;  // four phases, and the code between steps

struct Write {
  Op op;
  int value;
  int tick;  // the scope's when it was written
};

struct Place {
  bool paused = false;
  double own_speed = 1, speed = 1, time = 0;
  std::int64_t frame = 0;
  int tick = 0;  // the ends of phases that it has seen
  std::vector<Write> writes;
  std::size_t taken = 0;
  int emptied = 0;

  [[nodiscard]] std::vector<int> written(Op op, int from, int to) const {
    std::vector<int> values;
    for (const Write& write : writes)
      if (write.op == op && write.tick >= from && write.tick < to) values.push_back(write.value);
    return values;
  }
  [[nodiscard]] std::vector<int> live(Op op) const { return written(op, paused ? tick : tick - lap, tick); }
  [[nodiscard]] std::vector<int> queued() const {
    const std::vector<int> all = written(Op::push, 0, tick);
    return {all.begin() + static_cast<std::ptrdiff_t>(taken), all.end()};
  }
  [[nodiscard]] int value(int ticks_ago = 0) const {
    const std::vector<int> values = written(Op::set, 0, tick - ticks_ago);
    return values.empty() ? 0 : values.back();
  }
  [[nodiscard]] bool has_edge(Op edge) const {
    for (int ago = 0; ago < lap && !paused; ++ago) {
      const int change = value(ago) - value(ago + 1);
      if ((change > 0 && edge != Op::fell) || (change < 0 && edge != Op::rose)) return true;
    }
    return false;
  }
};

/// A node that is under way.
struct Act {
  const Node* node;
  bool started = false, ended = false;
  double goal = 0;
  std::size_t position = 0;
  std::vector<Act> children{};
};

struct Task {
  Act root;
  std::size_t scope;
  int phase;
  bool alive = true, cancelled = false;
};

struct Line {
  std::map<std::pair<std::size_t, Op>, std::size_t> met;
  double carry = 0;
};

enum class State : std::uint8_t { waits, done, threw };

class Model {
 public:
  explicit Model(Log& log) : log_(&log) {}

  void step() {
    for (std::size_t i = 0; i < scope_count; ++i) {
      Place& place = places_[i];
      place.paused = std::ranges::count(pauses_, i) > 0 || (i > 0 && places_[parent_of[i]].paused);
      place.speed = place.own_speed * (i > 0 ? places_[parent_of[i]].speed : 1);
      place.frame += place.paused ? 0 : 1;
      place.time += place.paused ? 0 : place.speed;
    }
    end_phase();
    ++frame_;
    int failures = 0;
    for (int phase = 0; phase < 4; ++phase) {
      for (std::size_t i = 0; i < tasks_.size(); ++i) {
        Task& task = tasks_[i];
        if (!task.alive || task.phase != phase || places_[task.scope].paused) continue;
        running_ = i;
        Line line;
        const State state = run(task.root, line);
        running_.reset();
        failures += state == State::threw ? 1 : 0;
        if (state != State::waits || task.cancelled) cancel(i);
      }
      end_phase();
    }
    if (failures > 0) log_->push_back({'F', frame_, 0, failures});
  }

  void act(const Node& node) {
    Place& place = places_[node.scope];
    switch (node.op) {
      case Op::look: return look(node);
      case Op::set: return place.writes.push_back({node.op, node.number % 3, place.tick});
      case Op::add: return place.writes.push_back({node.op, node.number, place.tick});
      case Op::cancel_task: return handles_[node.slot()] ? cancel(*handles_[node.slot()]) : void();
      case Op::cancel_scope: return cancel_scope(node.scope);
      case Op::pause: pauses_[node.slot()] = node.scope; return;
      case Op::unpause: pauses_ = {}; return;
      case Op::set_speed: place.own_speed = node.speed(); return;
      case Op::spawn:
        if (tasks_.size() == spawn_budget) return;
        handles_[node.slot()] = tasks_.size();
        return tasks_.push_back({{node.children.data()}, node.scope, node.number / 3});
      default: return place.writes.push_back({node.op, node.id, place.tick});
    }
  }

  void cancel_scope(std::size_t scope) {
    for (std::size_t child = scope_count - 1; child > 0; --child)
      if (parent_of[child] == scope) cancel_scope(child);
    for (std::size_t i = tasks_.size(); i-- > 0;)
      if (tasks_[i].scope == scope) cancel(i);
  }

 private:
  void note(char what, const Node& node, std::int64_t value) {
    log_->push_back({what, frame_, node.id, value});
  }
  [[nodiscard]] bool stopping() const { return tasks_[*running_].cancelled; }
  [[nodiscard]] const Place& home() const { return places_[tasks_[*running_].scope]; }
  [[nodiscard]] std::int64_t size_of(std::size_t scope) const {
    return std::ranges::count_if(tasks_, [&](const Task& task) { return task.alive && task.scope == scope; });
  }

  void end_phase() {
    for (Place& place : places_) place.tick += place.paused ? 0 : 1;
  }

  void look(const Node& node) {
    const Place& place = places_[node.scope];
    note('p', node, !place.live(Op::emit).empty());
    note('v', node, (10 * place.value(place.paused ? 0 : lap)) + place.value());
    int sum = 0;
    for (const int amount : place.live(Op::add)) sum += amount;
    note('s', node, sum);
    for (const int event : place.live(Op::post)) note('e', node, event);
    note('q', node, std::ssize(place.queued()));
    note('t', node, size_of(node.scope));
    note('h', node, handles_[node.slot()] && tasks_[*handles_[node.slot()]].alive);
  }

  void cancel(std::size_t index) {
    Task& task = tasks_[index];
    task.cancelled = true;
    if (!task.alive || running_ == index) return;
    unwind(task.root, places_[task.scope]);
    task.alive = false;
    if (size_of(task.scope) == 0) ++places_[task.scope].emptied;
  }

  void unwind(Act& act, const Place& place) {
    if (!act.started || std::exchange(act.ended, true)) return;
    for (std::size_t i = act.children.size(); i-- > 0;) unwind(act.children[i], place);
    if (act.node->op >= Op::sequence && act.node->op <= Op::attempt) note('~', *act.node, place.frame);
  }

  State run(Act& act, Line& line) {
    if (stopping()) return State::waits;
    const Op op = act.node->op;
    const bool first = !std::exchange(act.started, true);
    State state = State::done;
    if (op < Op::next_frame) this->act(*act.node);
    if (op >= Op::next_frame && op <= Op::until_nth)
      state = time_is_up(act, line, first) ? State::done : State::waits;
    if (op >= Op::pulse && op <= Op::pop) state = signal_is_up(*act.node, line) ? State::done : State::waits;
    if (op == Op::task_end || op == Op::join) state = await_tasks(act, first);
    if (op == Op::raise) state = State::threw;
    if (op >= Op::sequence) state = op >= Op::any ? fork(act, line) : in_order(act, line);
    if (state != State::waits) unwind(act, home());
    if (state == State::done && op == Op::any) note('W', *act.node, static_cast<std::int64_t>(act.position));
    return state;
  }

  bool time_is_up(Act& act, Line& line, bool first) {
    const Node& node = *act.node;
    if (node.op == Op::next_frame) return !first;
    if (node.op == Op::until_nth) return frame_ % (node.number + 1) == 0;
    if (node.op == Op::wait_frames) return act.position++ == static_cast<std::size_t>(node.number / 2);
    if (node.frames() == 0) return true;
    if (first) act.goal = home().time + node.frames() + std::exchange(line.carry, 0);
    if (first || home().time + (home().speed / 2) <= act.goal) return false;
    line.carry = std::max(act.goal - home().time, -home().speed);
    return true;
  }

  bool signal_is_up(const Node& node, Line& line) {
    Place& place = places_[node.scope];
    std::size_t& met = line.met[{node.scope, node.op}];
    if (node.op == Op::until_set) return place.value() != 0;
    if (node.op == Op::pop) {
      if (place.queued().empty()) return false;
      note('Q', node, place.queued().front());
      ++place.taken;
    } else if (node.op == Op::event) {
      if (met == place.live(Op::post).size()) return false;
      note('E', node, place.live(Op::post)[met++]);
    } else {
      if (met > 0 || (node.op == Op::pulse ? place.live(Op::emit).empty() : !place.has_edge(node.op)))
        return false;
      ++met;
    }
    return true;
  }

  // To wait for one's own end is an error.
  State await_tasks(Act& act, bool first) {
    const Node& node = *act.node;
    if (node.op == Op::join) {
      if (tasks_[*running_].scope == node.scope) return State::threw;
      if (first) act.goal = places_[node.scope].emptied;
      return size_of(node.scope) == 0 || places_[node.scope].emptied > act.goal ? State::done : State::waits;
    }
    if (first && !handles_[node.slot()]) return State::done;
    if (first) act.position = *handles_[node.slot()];
    if (act.position == running_) return State::threw;
    return tasks_[act.position].alive ? State::waits : State::done;
  }

  State in_order(Act& act, Line& line) {
    const std::vector<Node>& nodes = act.node->children;
    for (; act.position < nodes.size() * (act.node->op == Op::repeat ? 3 : 1); ++act.position) {
      const Node& child = nodes[act.position % nodes.size()];
      if (act.children.empty()) act.children.push_back({&child});
      const State state = run(act.children[0], line);
      if (state == State::waits || (state == State::threw && act.node->op != Op::attempt)) return state;
      if (state == State::threw) note('!', child, 0);
      note('.', child, home().frame);
      act.children.clear();
    }
    return State::done;
  }

  State fork(Act& act, Line& line) {
    if (act.children.empty())
      for (const Node& child : act.node->children) act.children.push_back({&child});
    const Line parent = line;
    for (act.position = 0; act.position < act.children.size(); ++act.position) {
      if (act.children[act.position].ended) continue;
      Line branch = parent;
      const State state = run(act.children[act.position], branch);
      for (const auto& [signal, count] : branch.met) line.met[signal] = std::max(line.met[signal], count);
      line.carry = branch.carry;
      if (state == State::waits) continue;
      if (state == State::threw || act.node->op == Op::any || std::ranges::all_of(act.children, &Act::ended))
        return state;
    }
    return State::waits;
  }

  Log* log_;
  std::int64_t frame_ = 0;
  std::array<Place, scope_count> places_;
  std::deque<Task> tasks_;
  std::optional<std::size_t> running_;
  std::array<std::optional<std::size_t>, scope_count> handles_;
  std::array<std::optional<std::size_t>, scope_count> pauses_;
};

}  // namespace

Log run_on_model(const Program& program) {
  Log log;
  Model world{log};
  std::optional<Model> saved;
  for (const Node& node : program) {
    if (node.op == Op::step) world.step();
    if (node.op == Op::save) saved = world;
    if (node.op == Op::restore && saved) world = *saved;
    if (node.op < Op::step) world.act(node);
  }
  world.cancel_scope(0);
  return log;
}

}  // namespace model
