#include "program.hpp"

namespace model {
namespace {

class Builder {
 public:
  explicit Builder(std::span<const std::uint16_t> tape) : tape_(tape) {}

  Program program() {
    Program all;
    for (int i = 0; i < 4; ++i) all.push_back(node(Op::spawn, 0));
    while (!tape_.empty()) {
      const int roll = draw(20);
      Op op = Op::step;
      if (roll > 10) op = roll == 11 ? Op::save : Op::restore;
      if (roll > 12) op = one_of(Op::look, Op::set_speed);
      all.push_back(node(op, 0));
    }
    all.insert(all.end(), 12, node(Op::step, 0));
    return all;
  }

 private:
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

  Op statement(int depth) {
    const int roll = draw(depth < 4 ? 40 : 28);
    if (roll < 7) return one_of(Op::look, Op::push);
    if (roll < 12) return one_of(Op::look, Op::set_speed);
    if (roll < 18) return one_of(Op::next_frame, Op::wait);
    if (roll < 27) return one_of(Op::next_frame, Op::join);
    return roll == 27 ? Op::raise : one_of(Op::sequence, Op::all);
  }

  // Half of the nodes mean the same scope, so that writers and readers meet.
  Node node(Op op, int depth) {
    const int roll = op == Op::step ? 0 : draw(8 * 12);
    Node made{op, ++last_id_, static_cast<std::size_t>(roll % 8 < 4 ? roll % 8 : 1), roll / 8};
    if (op == Op::spawn) made.children.push_back(node(depth < 3 ? Op::repeat : Op::next_frame, depth + 1));
    if (op < Op::sequence || op > Op::all) return made;
    for (int count = 2 + draw(3); count > 0; --count)
      made.children.push_back(node(statement(depth), depth + 1));
    return made;
  }

  std::span<const std::uint16_t> tape_;
  int last_id_ = 0;
};

}  // namespace

Program program_from(std::span<const std::uint16_t> tape) { return Builder{tape}.program(); }

std::ostream& operator<<(std::ostream& out, const Node& node) {
  out << '#' << node.id << " op " << static_cast<int>(node.op) << '(' << node.scope << ", " << node.number
      << ')';
  if (node.children.empty()) return out;
  out << " {";
  for (const Node& child : node.children) out << ' ' << child << ';';
  return out << " }";
}

std::ostream& operator<<(std::ostream& out, const Entry& entry) {
  return out << entry.what << " #" << entry.id << " = " << entry.value << " in frame " << entry.frame;
}

}  // namespace model
