// The model's owners: how holders and tasks come to be, and how they end.
#include <algorithm>

#include "model.hpp"

namespace model::naive {

Maybe Model::pick(const Node& node, Maybe around) const {
  if (!around || node.reach >= far_reach) return nth_newest(node.reach);
  for (std::size_t i = 0; i < node.reach && holders_[*around].outer; ++i) around = holders_[*around].outer;
  return around;
}

Maybe Model::nth_newest(std::size_t n) const {
  std::vector<std::size_t> living;
  for (std::size_t i = holders_.size(); i-- > 0;)
    if (holders_[i].alive) living.push_back(i);
  return living.empty() ? Maybe{} : living[n % living.size()];
}

std::vector<std::size_t> Model::objects_in(std::size_t pool) const {
  std::vector<std::size_t> objects;
  for (const Maybe& slot : holders_[pool].slots)
    if (slot) objects.push_back(*slot);
  return objects;
}

void Model::act_on_holder(const Node& node, Maybe around) {
  const Maybe picked = pick(node, around);
  if (!picked) return;
  const Holder& holder = holders_[*picked];
  const bool has_scope = holder.kind == Kind::scope;
  const std::vector<std::size_t> objects = objects_in(*picked);
  switch (node.op) {
    case Op::give:
    case Op::make:
      if (spawned_ == spawn_budget) return;
      return give(node, node.op == Op::make && has_scope ? new_object(node, node.kind, *picked) : *picked);
    case Op::survey:
      note('n', node, has_scope ? size_of(holder.scope) : std::ssize(objects));
      for (const std::size_t object : objects) note('o', node, static_cast<std::int64_t>(object));
      return;
    case Op::cancel_owner:  // the tasks that Actors spawns have no handle
      return tasks_[holder.task].actor ? void() : cancel(holder.task);
    case Op::cancel_held:
      for (const std::size_t object : objects) remove(object);
      return has_scope ? cancel_scope(holder.scope) : void();
    default: return remove(objects.empty() ? *picked : objects[node.one_in(objects.size())]);
  }
}

void Model::read_owners(const Node& node, Maybe around) {
  for (; around; around = holders_[*around].outer)
    note('r', node, static_cast<std::int64_t>(*around) * holders_[*around].node->length());
}

// A scope made in a frame counts that frame as its first.
std::size_t Model::new_scope(std::size_t parent) {
  Place place{.parent = parent, .paused = places_[parent].paused, .speed = places_[parent].speed};
  place.frame = running_ && !place.paused ? 1 : 0;
  place.time = static_cast<double>(place.frame) * place.speed;
  places_[parent].children.push_back(places_.size());
  places_.push_back(place);
  return places_.size() - 1;
}

// `holder.scope` comes as the current scope.
std::size_t Model::new_holder(Holder holder, Parent parent) {
  if (parent != Parent::current) holder.scope = holder.node->scope;
  if (parent == Parent::held) {
    const Maybe host = nth_newest(holder.node->slot());
    if (host && holders_[*host].kind == Kind::scope) holder.scope = holders_[*host].scope;
    holder.lodger = true;
  }
  if (holder.kind == Kind::scope) {
    holder.scope = new_scope(holder.scope);
    places_[holder.scope].holder = holders_.size();
  }
  holders_.push_back(holder);
  return holders_.size() - 1;
}

std::size_t Model::new_local(const Node& node, Maybe around) {
  return new_holder({&node, node.kind, around, *running_, tasks_[*running_].scope}, node.parent);
}

// Made in a scope, or added to a pool, where it takes the slot that was freed last.
std::size_t Model::new_object(const Node& node, Kind kind, std::size_t outer) {
  Holder& owner = holders_[outer];
  const std::size_t object =
      new_holder({&node, kind, outer, owner.task, owner.scope, owner.lodger},
                 owner.lodger || owner.kind == Kind::actors ? Parent::current : node.parent);
  if (owner.kind == Kind::scope) {
    owner.made.push_back(object);
  } else if (owner.free_slots.empty()) {
    owner.slots.emplace_back(object);
  } else {
    owner.slots[owner.free_slots.back()] = object;
    owner.free_slots.pop_back();
  }
  return object;
}

void Model::give(const Node& node, std::size_t holder) {
  const Kind kind = holders_[holder].kind;
  if (kind != Kind::scope) holder = new_object(node, Kind::scope, holder);
  const std::size_t scope = holders_[holder].scope;
  if (kind != Kind::actors) return spawn(node, scope, holder);

  ++spawned_;
  constexpr int logic = 1;
  for (std::size_t i = node.children.size(); i-- > 0;)  // update() comes before run()
    tasks_.push_back({{&node.children[i], holder}, scope, logic, holder});
}

void Model::spawn(const Node& node, std::size_t scope, Maybe holder) {
  ++spawned_;
  handles_[node.slot()] = tasks_.size();
  tasks_.push_back({{node.children.data(), holder}, scope, node.number / 3});
}

// Does nothing to a holder that is in no pool.
void Model::remove(std::size_t object) {
  const Maybe pool = holders_[object].outer;
  for (std::size_t slot = 0; pool && slot < holders_[*pool].slots.size(); ++slot) {
    if (holders_[*pool].slots[slot] != object) continue;
    retire(*pool, slot);
    if (std::ranges::count(with_removed_, *pool) == 0) with_removed_.push_back(*pool);
    if (holders_[*pool].kind == Kind::actors) cancel_scope(holders_[object].scope);
  }
}

void Model::retire(std::size_t pool, std::size_t slot) {
  const Maybe object = std::exchange(holders_[pool].slots[slot], {});
  if (object) holders_[pool].removed.emplace_back(slot, *object);
}

void Model::destroy_removed(std::size_t pool) {
  for (Holder& holder = holders_[pool]; !holder.removed.empty(); holder.removed.pop_back()) {
    destroy_holder(holder.removed.back().second);
    holder.free_slots.push_back(holder.removed.back().first);
  }
}

// A task owns itself, and all tasks in or under a scope that lies in the locals of a task that it owns.
bool Model::owns(std::size_t owner, std::size_t task) const {
  if (owner == task) return true;
  for (Maybe scope = tasks_[task].scope; scope; scope = places_[*scope].parent) {
    const Maybe holder = places_[*scope].holder;
    if (holder && owns(owner, holders_[*holder].task)) return true;
  }
  return false;
}

// Those of the child scopes, then its own, each last first.
std::vector<std::size_t> Model::tasks_under(std::size_t scope) const {
  std::vector<std::size_t> tasks;
  const std::vector<std::size_t>& children = places_[scope].children;
  for (std::size_t i = children.size(); i-- > 0;)
    for (const std::size_t task : tasks_under(children[i])) tasks.push_back(task);
  for (std::size_t i = tasks_.size(); i-- > 0;)
    if (tasks_[i].scope == scope) tasks.push_back(i);
  return tasks;
}

void Model::cancel_scope(std::size_t scope) {
  for (const std::size_t task : tasks_under(scope)) cancel(task);
}

void Model::cancel(std::size_t index) {
  if (running_ && owns(index, *running_)) return cancelled_.push_back(index);
  destroy_task(index);
}

void Model::destroy_task(std::size_t index) {
  Task& task = tasks_[index];
  if (!std::exchange(task.alive, false)) return;
  unwind(task.root, places_[task.scope]);
  if (size_of(task.scope) == 0) ++places_[task.scope].emptied;
}

void Model::unwind(Act& act, const Place& place) {
  if (!act.started || std::exchange(act.ended, true)) return;
  for (std::size_t i = act.children.size(); i-- > 0;) unwind(act.children[i], place);
  const Op op = act.node->op;
  if (op == Op::hold || (op >= Op::sequence && op <= Op::attempt)) note('~', *act.node, place.frame);
  if (op == Op::hold) destroy_holder(*act.holder);
}

void Model::destroy_holder(std::size_t index) {
  Holder& holder = holders_[index];
  if (holder.kind == Kind::scope) destroy_scope(holder);
  for (std::size_t slot = 0; slot < holder.slots.size(); ++slot) retire(index, slot);
  destroy_removed(index);
  holder.alive = false;
  note('d', *holder.node, static_cast<std::int64_t>(index) * holder.node->length());
}

// The scopes and pools that outlive it pass to its parent, the newest scope first.
void Model::destroy_scope(const Holder& holder) {
  cancel_scope(holder.scope);
  for (std::size_t i = holder.made.size(); i-- > 0;) destroy_holder(holder.made[i]);

  Place& place = places_[holder.scope];
  std::vector<std::size_t>& siblings = places_[*place.parent].children;
  std::erase(siblings, holder.scope);
  for (; !place.children.empty(); place.children.pop_back()) {
    places_[place.children.back()].parent = place.parent;
    siblings.push_back(place.children.back());
  }
  for (Holder& pool : holders_)
    if (pool.kind != Kind::scope && pool.scope == holder.scope) pool.scope = *place.parent;
}

}  // namespace model::naive
