#include "program.hpp"

namespace model {
namespace {

constexpr std::string_view message_start = "raised at #";

// clang-format off
constexpr std::array op_names{
    "look", "emit", "set", "add", "post", "push", "spawn", "cancel_task", "cancel_scope", "pause", "unpause",
    "set_speed", "give", "make", "survey", "cancel_owner", "cancel_held", "remove", "join_held", "next_frame",
    "wait_frames", "wait", "until_nth", "pulse", "changed", "rose", "fell", "until_set", "event", "pop",
    "task_end", "join", "at_once", "raise", "sequence", "repeat", "attempt", "any", "all", "hold", "update",
    "step", "step_or_restore", "save", "restore", "recall", "forget"};
// clang-format on
static_assert(op_names.size() == static_cast<std::size_t>(Op::forget) + 1);
constexpr std::array kind_names{"scope", "pool", "actors"};
constexpr std::array parent_names{"current", "fixed", "held"};

void print(std::ostream& out, const Node& node, std::size_t indent) {
  out << std::string(indent, ' ') << '#' << node.id << ' ' << op_names[static_cast<std::size_t>(node.op)];
  if (node.op < Op::step) out << " scope=" << node.scope << " number=" << node.number;
  if (node.reach > 0) out << " reach=" << node.reach;
  if (node.op == Op::make || node.op == Op::hold)
    out << " kind=" << kind_names[static_cast<std::size_t>(node.kind)];
  if (node.parent != Parent::current)
    out << " parent=" << parent_names[static_cast<std::size_t>(node.parent)];
  for (const Node& child : node.children) print(out << '\n', child, indent + 2);
}

}  // namespace

std::string Node::message() const {
  return std::string{message_start} + std::to_string(id) +
         std::string(20 + (8 * static_cast<std::size_t>(number)), '.');
}

std::int64_t digest(std::string_view message) {
  if (!message.starts_with(message_start)) return 0;
  std::int64_t sum = 0;
  for (const char letter : message) sum = ((sum * 31) + letter) % 1'000'003;
  return sum;
}

std::ostream& operator<<(std::ostream& out, const Node& node) {
  print(out, node, 0);
  return out;
}

std::ostream& operator<<(std::ostream& out, const Entry& entry) {
  return out << entry.what << " #" << entry.id << " = " << entry.value << " in frame " << entry.frame;
}

}  // namespace model
