#include "tasks/task_record.hpp"

#include <string_view>

#include "takt/detail/promise.hpp"

namespace takt::detail {
namespace {

// "takt::Task<> game::patrol(Guard&)" gives "game::patrol".
std::string plain_name(std::string signature) {
  for (const std::string_view noise : {"(anonymous namespace)::", "{anonymous}::"})
    for (std::size_t at = 0; (at = signature.find(noise)) != std::string::npos;)
      signature.erase(at, noise.size());

  const std::size_t end = signature.find('(');
  const bool lambda = signature.find("<lambda") != std::string::npos ||
                      signature.find("(anonymous class)") != std::string::npos;
  std::string name = signature.substr(0, end);
  name.erase(0, name.rfind(' ') + 1);
  if (!lambda) return name;
  return name.empty() || name.starts_with('<') ? "lambda" : "lambda in " + name;
}

}  // namespace

std::string name_of(const TaskRecord& task, std::source_location outermost) {
  if (task.name) return {task.name->value.data(), task.name->value.size()};
  return plain_name(outermost.function_name());
}

std::string name_of(const TaskRecord& task) {
  std::source_location outermost;
  for (const Promise* promise = task.top; promise; promise = promise->caller) outermost = promise->where;
  return name_of(task, outermost);
}

}  // namespace takt::detail
