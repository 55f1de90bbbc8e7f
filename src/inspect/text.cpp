#include <algorithm>
#include <array>
#include <locale>
#include <ostream>
#include <sstream>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "takt/inspect.hpp"

// Scopes and branches nest to any depth, so the walks here keep their own stacks.

namespace takt {
namespace {

class Printer {
 public:
  Printer() {
    out_.imbue(std::locale::classic());
    out_ << std::boolalpha;
  }

  std::string text() && { return std::move(out_).str(); }

  void print(const WorldView& world) {
    const MemoryUse memory = world.memory();
    out_ << "frame " << world.frame() << ", " << world.task_count()
         << (world.task_count() == 1 ? " task, " : " tasks, ") << memory.live << " bytes live, "
         << memory.used << " used, limit " << memory.limit << '\n';
    walk(world.root(), 0, &ScopeView::children,
         [&](ScopeView scope, std::size_t depth) { print(scope, depth); });
    for (const WatchView watch : world.watches()) {
      out_ << "watch " << one_line(watch.name()) << " = ";
      std::visit([&](auto value) { out_ << value << '\n'; }, watch.value());
    }
  }

  void print(TaskView task, std::size_t task_depth) {
    constexpr std::array phases{" (input)", "", " (physics)", " (late)"};
    walk(task.line(), task_depth, &LineView::branches, [&](LineView line, std::size_t depth) {
      if (depth == task_depth) {
        indent(depth) << "task " << one_line(task.name()) << phases[static_cast<std::size_t>(task.phase())];
      } else {
        indent(depth) << "branch";
      }
      out_ << (line.ended() ? " has ended" : " waits for " + one_line(line.waiting_for())) << '\n';
      const char* lead = "in ";
      for (const Await& await : line.awaits()) {
        indent(depth + 1) << std::exchange(lead, "awaited by ") << await.function << " at "
                          << await.where.file_name() << ':' << await.where.line() << '\n';
      }
    });
  }

 private:
  void print(ScopeView scope, std::size_t depth) {
    indent(depth) << one_line(scope.name());
    if (const auto holder = scope.holder()) out_ << " of task " << one_line(holder->name());
    if (scope.paused()) out_ << ", paused";
    if (scope.speed() != 1) out_ << ", speed " << scope.speed();
    out_ << '\n';
    for (const TaskView task : scope.tasks()) print(task, depth + 1);
  }

  template <class View, class Visit>
  static void walk(View root, std::size_t root_depth, std::vector<View> (View::*below)() const, Visit visit) {
    for (std::vector<std::pair<View, std::size_t>> stack{{root, root_depth}}; !stack.empty();) {
      const auto [view, depth] = stack.back();
      stack.pop_back();
      visit(view, depth);
      std::vector<View> children = (view.*below)();
      for (; !children.empty(); children.pop_back()) stack.emplace_back(children.back(), depth + 1);
    }
  }

  // Capped, so that the text grows no faster than the tree.
  std::ostream& indent(std::size_t depth) {
    return out_ << std::string(2 * std::min<std::size_t>(depth, 40), ' ');
  }

  // A name must not break the tree, or steer a terminal.
  static std::string one_line(std::string_view name) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text;
    for (const char c : name) {
      const auto code = static_cast<unsigned char>(c);
      if (code >= 0x20 && code != 0x7f) {
        text += c;
      } else {
        text += {'\\', 'x', digits[code / 16U], digits[code % 16U]};
      }
    }
    return text;
  }

  std::ostringstream out_;
};

}  // namespace

std::string WorldView::text() const {
  Printer printer;
  printer.print(*this);
  return std::move(printer).text();
}

std::string TaskView::text() const {
  Printer printer;
  printer.print(*this, 0);
  return std::move(printer).text();
}

std::ostream& operator<<(std::ostream& out, const WorldView& world) { return out << world.text(); }
std::ostream& operator<<(std::ostream& out, const TaskView& task) { return out << task.text(); }

}  // namespace takt
