// The model's time, signals and control.
#include "model.hpp"

#include <algorithm>

namespace model::naive {

Model::Model(Log& log) : log_(&log), places_(1) {
  for (std::size_t i = 1; i < scope_count; ++i) new_scope(parent_of[i]);
}

std::vector<std::int64_t> Model::step() {
  for (std::size_t i = 0; i < places_.size(); ++i) {
    Place& place = places_[i];
    place.paused = std::ranges::count(pauses_, i) > 0 || (place.parent && places_[*place.parent].paused);
    place.speed = place.own_speed * (place.parent ? places_[*place.parent].speed : 1);
  }
  end_phase();
  ++frame_;
  for (Place& place : places_) {
    place.frame += place.paused ? 0 : 1;
    place.time += place.paused ? 0 : place.speed;
  }
  std::vector<std::int64_t> failures;
  for (int phase = 0; phase < 4; ++phase) {
    for (std::size_t i = 0; i < tasks_.size(); ++i) {
      const Task& task = tasks_[i];
      if (task.alive && task.phase == phase && !places_[task.scope].paused) take_turn(i, failures);
    }
    end_phase();
  }
  return failures;
}

void Model::take_turn(std::size_t index, std::vector<std::int64_t>& failures) {
  Task& task = tasks_[index];
  running_ = index;
  Line line;
  const State state = run(task.root, line);
  if (state == State::threw) failures.push_back(thrown_);
  // An actor goes when its task ends by itself. A cancelled task leaves it, as it leaves any made object.
  if (state != State::waits && task.actor && std::ranges::count(cancelled_, index) == 0) remove(*task.actor);
  running_.reset();

  if (state != State::waits || std::ranges::count(cancelled_, index) > 0) destroy_task(index);
  for (const std::size_t owner : std::exchange(cancelled_, {})) destroy_task(owner);
}

void Model::end_phase() {
  for (; !with_removed_.empty(); with_removed_.pop_back()) destroy_removed(with_removed_.back());
  for (Place& place : places_) place.tick += place.paused ? 0 : 1;
}

std::int64_t Model::size_of(std::size_t scope) const {
  return std::ranges::count_if(tasks_, [&](const Task& task) { return task.alive && task.scope == scope; });
}

void Model::act(const Node& node, Maybe around) {
  if (node.op < Op::give) {
    act_on_scope(node);
  } else {
    act_on_holder(node, around);
  }
  if (node.reads_owners()) read_owners(node, around);
}

void Model::act_on_scope(const Node& node) {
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
    case Op::spawn: return spawned_ < spawn_budget ? spawn(node, node.scope, {}) : void();
    default: return place.writes.push_back({node.op, node.id, place.tick});
  }
}

void Model::look(const Node& node) {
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

State Model::run(Act& act, Line& line) {
  if (!cancelled_.empty()) return State::waits;  // each node starts with a co_await
  const Op op = act.node->op;
  const bool first = !std::exchange(act.started, true);
  State state = State::done;
  if (op <= Op::remove) this->act(*act.node, act.holder);
  if (op >= Op::next_frame && op <= Op::until_nth)
    state = time_is_up(act, line, first) ? State::done : State::waits;
  if (op >= Op::pulse && op <= Op::pop) state = signal_is_up(*act.node, line) ? State::done : State::waits;
  if (op == Op::task_end) state = await_task(act, first);
  if (op == Op::join || op == Op::join_held) state = join(act, first);
  if (op == Op::at_once || op == Op::raise)
    for (const Node& child : act.node->children) this->act(child, act.holder);
  if (op == Op::raise) state = raise(*act.node);
  if (op == Op::update) state = update(act);
  if (op == Op::hold && first) act.holder = new_local(*act.node, act.holder);
  if (op == Op::hold || (op >= Op::sequence && op <= Op::attempt)) state = in_order(act, line);
  if (op == Op::any || op == Op::all) state = fork(act, line);
  if (state != State::waits) unwind(act, home());
  if (state == State::done && op == Op::any) note('W', *act.node, static_cast<std::int64_t>(act.position));
  return state;
}

State Model::raise(const Node& node) {
  thrown_ = digest(node.message());
  return State::threw;
}

State Model::update(Act& act) {
  const Node& node = *act.node;
  note('u', node, static_cast<std::int64_t>(act.position));
  for (const Node& child : node.children) this->act(child, act.holder);
  if (act.position++ < static_cast<std::size_t>(node.number / 2)) return State::waits;
  return node.number % 2 == 0 ? State::done : raise(node);
}

bool Model::time_is_up(Act& act, Line& line, bool first) {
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

bool Model::signal_is_up(const Node& node, Line& line) {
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

// To wait for one's own end is an error, here and in a join.
State Model::await_task(Act& act, bool first) {
  if (first && !handles_[act.node->slot()]) return State::done;
  if (first) act.position = *handles_[act.node->slot()];
  thrown_ = 0;
  if (act.position == running_) return State::threw;
  return tasks_[act.position].alive ? State::waits : State::done;
}

State Model::join(Act& act, bool first) {
  if (first) {
    const Maybe holder = act.node->op == Op::join_held ? pick(*act.node, act.holder) : Maybe{};
    act.position =
        holder && holders_[*holder].kind == Kind::scope ? holders_[*holder].scope : act.node->scope;
    act.goal = places_[act.position].emptied;
  }
  thrown_ = 0;
  if (tasks_[*running_].scope == act.position) return State::threw;
  return size_of(act.position) == 0 || places_[act.position].emptied > act.goal ? State::done : State::waits;
}

State Model::in_order(Act& act, Line& line) {
  const std::vector<Node>& nodes = act.node->children;
  for (; act.position < nodes.size() * (act.node->op == Op::repeat ? 3 : 1); ++act.position) {
    const Node& child = nodes[act.position % nodes.size()];
    if (act.children.empty()) act.children.push_back({&child, act.holder});
    const State state = run(act.children[0], line);
    if (state == State::waits || (state == State::threw && act.node->op != Op::attempt)) return state;
    if (state == State::threw) note('!', child, thrown_);
    note('.', child, home().frame);
    act.children.clear();
  }
  return State::done;
}

State Model::fork(Act& act, Line& line) {
  if (act.children.empty())
    for (const Node& child : act.node->children) act.children.push_back({&child, act.holder});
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

}  // namespace model::naive

model::Log model::run_on_model(const Program& program) {
  Log log;
  naive::Model world{log};
  std::optional<naive::Model> saved;
  std::vector<std::int64_t> kept;
  for (const Node& node : program) {
    if (node.op < Op::step) world.act(node, {});
    if (node.op == Op::step || node.op == Op::step_or_restore) {
      const std::vector<std::int64_t> failures = world.step();
      if (node.op == Op::step_or_restore && !failures.empty() && saved) world = *saved;
      for (const std::int64_t failure : failures) world.note('F', node, failure);
      kept.insert(kept.end(), failures.begin(), failures.end());
    }
    if (node.op == Op::save) saved = world;
    if (node.op == Op::restore && saved) world = *saved;
    if (node.op == Op::recall)
      for (const std::int64_t failure : kept) world.note('K', node, failure);
    if (node.op == Op::forget) kept.clear();
  }
  world.cancel_scope(0);
  return log;
}
