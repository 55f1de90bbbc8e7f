// Runs a program on Takt: its holders.
#include <numeric>
#include <takt/actors.hpp>

#include "real.hpp"

namespace model::real {

class Actor;
template <class Held>
class Holding;
using WithScope = Holding<takt::Scope>;
using WithPool = Holding<takt::Pool<WithScope>>;
using WithActors = Holding<takt::Actors<Actor>>;

/// What a holder is made from.
struct Origin {
  Machine& machine;
  const Node& node;
  Site site;
  bool lodger;          // it, or what it lies in, has another holder's scope as its parent
  takt::Scope* parent;  // null for the current scope
};

/// The vector and the logging destructor. As a base class they outlive what is held, like earlier locals.
class Holder {
 public:
  explicit Holder(const Origin& from)
      : origin(from),
        serial(from.machine.holders_made_++),
        numbers_(static_cast<std::size_t>(from.node.length()), serial) {
    origin.machine.holders_.push_back(this);
  }
  Holder(const Holder&) = delete;
  Holder& operator=(const Holder&) = delete;
  ~Holder() {
    origin.machine.note('d', origin.node, read());
    std::erase(origin.machine.holders_, this);
  }

  [[nodiscard]] Holder* outer() const { return origin.site.holder; }
  [[nodiscard]] std::int64_t read() const {
    return std::accumulate(numbers_.begin(), numbers_.end(), std::int64_t{0});
  }

  Origin origin;
  int serial;
  // One of these is set.
  takt::Scope* scope = nullptr;
  takt::Pool<WithScope>* pool = nullptr;
  takt::Actors<Actor>* actors = nullptr;

 private:
  takt::vector<int> numbers_;
};

template <class Held>
class Holding : public Holder {
 public:
  explicit Holding(const Origin& from) : Holder(from), held_(from.parent ? Held{*from.parent} : Held{}) {
    offer(held_);
  }

 private:
  void offer(takt::Scope& held) { scope = &held; }
  void offer(takt::Pool<WithScope>& held) { pool = &held; }
  void offer(takt::Actors<Actor>& held) { actors = &held; }

  Held held_;
};

class Actor : public Holder {
 public:
  Actor(const Origin& from, std::size_t task) : Holder(from), inside_{this, task} {
    scope = &takt::current_scope();
  }

  takt::Task<> run() { return origin.machine.run(origin.node.children[0], inside_); }

 protected:
  Site inside_;
};

namespace {

class UpdatingActor : public Actor {
 public:
  using Actor::Actor;

  bool update() {
    const Node& node = origin.node.children[1];
    origin.machine.note('u', node, calls_);
    origin.machine.act_on_children(node, inside_);
    if (calls_++ < node.number / 2) return true;
    if (node.number % 2 == 1) Machine::raise(node);
    return false;
  }

 private:
  int calls_ = 0;
};

Origin origin_within(Holder& outer, const Node& node, takt::Scope* parent) {
  const bool lodger = outer.origin.lodger || (parent && node.parent == Parent::held);
  return {outer.origin.machine, node, {&outer, outer.origin.site.task}, lodger, parent};
}

std::vector<Holder*> objects_in(const Holder& holder) {
  std::vector<Holder*> objects;
  if (holder.pool)
    for (Holder& object : *holder.pool) objects.push_back(&object);
  if (holder.actors)
    for (Holder& object : *holder.actors) objects.push_back(&object);
  return objects;
}

void remove(const Holder& object) {
  const auto is_it = [&](const Holder& each) { return &each == &object; };
  const Holder* outer = object.outer();
  if (outer && outer->pool) outer->pool->remove_if(is_it);
  if (outer && outer->actors) outer->actors->remove_if(is_it);
}

}  // namespace

Holder* Machine::pick(const Node& node, Holder* around) const {
  if (!around || node.reach >= far_reach) return nth_newest(node.reach);
  for (std::size_t i = 0; i < node.reach && around->outer(); ++i) around = around->outer();
  return around;
}

Holder* Machine::nth_newest(std::size_t n) const {
  return holders_.empty() ? nullptr : holders_[holders_.size() - 1 - (n % holders_.size())];
}

// The node's own scope stands in where the holder has none.
takt::Scope& Machine::scope_of(const Holder* holder, const Node& node) const {
  return holder && holder->scope ? *holder->scope : *scopes_[node.scope];
}

takt::Scope* Machine::parent_for(const Node& node, bool lies_in_lodger) const {
  if (node.parent == Parent::current || lies_in_lodger) return nullptr;
  return &scope_of(node.parent == Parent::held ? nth_newest(node.slot()) : nullptr, node);
}

void Machine::act_on_holder(const Node& node, Holder* around) {
  Holder* holder = pick(node, around);
  if (!holder) return;
  const std::vector<Holder*> objects = objects_in(*holder);
  switch (node.op) {
    case Op::give:
    case Op::make:
      if (spawned_ == spawn_budget) return;
      return give(node, node.op == Op::make && holder->scope ? make(node, *holder) : *holder);
    case Op::survey:
      if (holder->scope) note('n', node, static_cast<std::int64_t>(holder->scope->size()));
      if (holder->pool) note('n', node, static_cast<std::int64_t>(holder->pool->size()));
      if (holder->actors) note('n', node, static_cast<std::int64_t>(holder->actors->size()));
      for (const Holder* object : objects) note('o', node, object->serial);
      return;
    case Op::cancel_owner: return tasks_[holder->origin.site.task].cancel();
    case Op::cancel_held:
      if (holder->scope) return holder->scope->cancel();
      return holder->pool ? holder->pool->clear() : holder->actors->clear();
    default: return remove(objects.empty() ? *holder : *objects[node.one_in(objects.size())]);
  }
}

void Machine::read_owners(const Node& node, const Holder* around) {
  for (; around; around = around->outer()) note('r', node, around->read());
}

template <class Local>
takt::Task<> Machine::hold_a(const Node& node, Site site) {
  Local local{Origin{*this, node, site, node.parent == Parent::held, parent_for(node, false)}};
  site.holder = &local;
  co_await in_order(node, site);
}

takt::Task<> Machine::hold(const Node& node, Site site) {
  if (node.kind == Kind::scope) return hold_a<WithScope>(node, site);
  return node.kind == Kind::pool ? hold_a<WithPool>(node, site) : hold_a<WithActors>(node, site);
}

Holder& Machine::make(const Node& node, Holder& outer) {
  const Origin origin = origin_within(outer, node, parent_for(node, outer.origin.lodger));
  if (node.kind == Kind::scope) return outer.scope->make<WithScope>(origin);
  if (node.kind == Kind::pool) return outer.scope->make<WithPool>(origin);
  return outer.scope->make<WithActors>(origin);
}

void Machine::give(const Node& node, Holder& holder) {
  if (holder.scope) return spawn(node, *holder.scope, &holder);
  if (holder.pool) {
    const Origin origin = origin_within(holder, node, parent_for(node, holder.origin.lodger));
    return give(node, *holder.pool->get(holder.pool->add(origin)));
  }
  const Origin origin = origin_within(holder, node, nullptr);
  if (node.children.size() > 1) {
    holder.actors->add<UpdatingActor>(origin, spawned_++);
  } else {
    holder.actors->add(origin, spawned_++);
  }
}

void Machine::spawn(const Node& node, takt::Scope& scope, Holder* holder) {
  const Site site{holder, spawned_++};
  const takt::TaskOptions options{.phase = static_cast<takt::Phase>(node.number / 3)};
  handles_[node.slot()] = tasks_[site.task] =
      scope.spawn(options, &Machine::run, this, node.children[0], site);
}

}  // namespace model::real
