// Makes programs from random numbers, and makes a failing one smaller.
#include <utility>

#include "program.hpp"

namespace model {
namespace {

class Builder {
 public:
  explicit Builder(std::span<const std::uint16_t> tape) : tape_(tape) {}

  Program program() {
    // Half of the programs have no holders, whose cancellations would end most waits before their time.
    with_holders_ = draw(2) == 1;

    // The first tasks must leave some numbers for the loop.
    const std::span<const std::uint16_t> whole = tape_;
    const std::size_t reserved = whole.size() / 4;
    tape_ = whole.first(whole.size() - reserved);
    Program all;
    for (int i = with_holders_ ? 2 : 4; i > 0; --i) all.push_back(node(Op::spawn, 0));
    tape_ = whole.last(tape_.size() + reserved);

    if (draw(2) == 1) all.push_back(node(Op::save, 0));
    while (!tape_.empty()) all.push_back(node(command(), 0));
    all.insert(all.end(), 12, node(Op::step, 0));
    all.push_back(node(Op::recall, 0));
    return all;
  }

 private:
  static constexpr int deepest_holder = 4;

  int draw(int sides) {
    if (tape_.empty()) return 0;
    const int number = tape_.front() % sides;
    tape_ = tape_.subspan(1);
    return number;
  }

  Op one_of(Op first, Op last) {
    return static_cast<Op>(static_cast<int>(first) +
                           draw(static_cast<int>(last) - static_cast<int>(first) + 1));
  }

  Op command() {
    const int roll = draw(with_holders_ ? 25 : 22);
    if (roll < 11) return Op::step;
    if (roll < 15) return one_of(Op::step_or_restore, Op::forget);
    if (roll < 22) return one_of(Op::look, with_holders_ ? Op::remove : Op::set_speed);
    return roll == 22 ? Op::spawn : one_of(Op::step_or_restore, Op::restore);
  }

  Op statement(int depth) {
    if (with_holders_) {
      const int roll = draw(20);
      if (roll < 4 && holders_ > 0) return roll < 2 ? Op::at_once : one_of(Op::survey, Op::remove);
      if (roll == 4) return one_of(Op::join_held, Op::next_frame);
      if (roll == 5 && holders_ < deepest_holder) return one_of(Op::give, Op::make);
      if (roll > 5 && roll < 12 - holders_ && holders_ < deepest_holder) return Op::hold;
    }
    const int roll = draw(depth < 4 ? 40 : 28);
    if (roll < 7) return one_of(Op::look, Op::push);
    if (roll < 12) return one_of(Op::look, Op::set_speed);
    if (roll < 18) return one_of(Op::next_frame, Op::wait);
    if (roll < 27) return one_of(Op::next_frame, Op::join);
    return roll == 27 ? Op::raise : one_of(Op::sequence, Op::all);
  }

  Op instant() {
    const int roll = with_holders_ ? draw(8) : 0;
    if (roll < 2)
      return one_of(Op::look, with_holders_ && holders_ < deepest_holder ? Op::make : Op::set_speed);
    return roll < 5 ? Op::cancel_owner : one_of(Op::survey, Op::remove);
  }

  // Half of the nodes mean the same scope, so that writers and readers meet.
  Node node(Op op, int depth) {
    const int roll = op >= Op::step ? 0 : draw(8 * 12);
    Node made{op, ++last_id_, static_cast<std::size_t>(roll % 8 < 4 ? roll % 8 : 1), roll / 8};
    if (op >= Op::give && op <= Op::join_held) made.reach = static_cast<std::size_t>(draw(far_reach + 3));
    if (op == Op::give || op == Op::make || op == Op::hold) choose_holder(made);

    if (op == Op::spawn) made.children.push_back(node(depth < 3 ? Op::repeat : Op::next_frame, depth + 1));
    if (op == Op::give || op == Op::make) fill_gift(made);
    if (op == Op::hold) fill_block(made, depth);
    if (op == Op::at_once) add_instants(made, 2 + draw(3));
    if (op == Op::raise || op == Op::update) add_instants(made, draw(4) / 2);
    if (op >= Op::sequence && op <= Op::all) add_statements(made, 2 + draw(3), depth);
    return made;
  }

  void add_statements(Node& parent, int count, int depth) {
    for (; count > 0; --count) parent.children.push_back(node(statement(depth), depth + 1));
  }

  void add_instants(Node& parent, int count) {
    for (; count > 0; --count) parent.children.push_back(node(instant(), 3));
  }

  void choose_holder(Node& made) {
    const int roll = draw(3 * 6);
    made.kind = static_cast<Kind>(roll % 3);
    made.parent = roll / 3 < 4 ? Parent::current : static_cast<Parent>((roll / 3) - 3);
  }

  void fill_gift(Node& gift) {
    const int roll = draw(4 * 4);
    ++holders_;
    Node body{roll % 4 == 3 ? Op::repeat : Op::sequence, ++last_id_, 0, 0};
    add_statements(body, 1 + draw(3), 3);
    if (roll % 4 == 2) body.children.push_back(node(Op::raise, 3));
    gift.children.push_back(std::move(body));
    if (roll / 4 == 3) gift.children.push_back(node(Op::update, 3));
    --holders_;
  }

  // A block fills its own holder, and ends with a wait, so that the tasks in there have their turns.
  void fill_block(Node& block, int depth) {
    for (int count = 1 + draw(2); count > 0; --count) {
      block.children.push_back(node(one_of(Op::give, Op::make), depth));
      block.children.back().reach = 0;
    }
    add_statements(block, draw(2), depth + 1);
    block.children.push_back({Op::wait_frames, ++last_id_, 0, 11 - draw(10)});
  }

  std::span<const std::uint16_t> tape_;
  bool with_holders_ = false;
  int holders_ = 0;  // how many gifts the node under construction stands in
  int last_id_ = 0;
};

std::size_t fewest_children(Op op) {
  if (op == Op::any || op == Op::all) return 2;
  return op == Op::spawn || op == Op::give || op == Op::make ? 1 : 0;
}

// Tries to drop each node, and to put a block's child in its place. True if any such change was kept.
bool prune(std::vector<Node>& nodes, std::size_t fewest, const std::function<bool()>& still_fails) {
  bool changed = false;
  for (std::size_t i = nodes.size(); i-- > 0;) {
    const Node original = nodes[i];
    const auto at = static_cast<std::ptrdiff_t>(i);
    if (nodes.size() > fewest && (i + 1 == nodes.size() || nodes.back().op != Op::update)) {
      nodes.erase(nodes.begin() + at);
      if (still_fails()) {
        changed = true;
        continue;
      }
      nodes.insert(nodes.begin() + at, original);
    }
    if (original.op >= Op::sequence && original.op <= Op::hold) {
      for (const Node& child : original.children) {
        nodes[i] = child;
        if (still_fails()) return true;
      }
      nodes[i] = original;
    }
    changed = prune(nodes[i].children, fewest_children(original.op), still_fails) || changed;
  }
  return changed;
}

}  // namespace

Program program_from(std::span<const std::uint16_t> tape) { return Builder{tape}.program(); }

Program pruned(Program program, const std::function<bool(const Program&)>& fails) {
  while (prune(program, 0, [&] { return fails(program); })) {
  }
  return program;
}

}  // namespace model
