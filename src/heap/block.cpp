#include "heap/block.hpp"

#include "tasks/runtime.hpp"
#include "tasks/turn.hpp"

namespace takt::detail {

void sign(HeapBlock& block, const Context& context) noexcept {
  const Context* named = &context;
  while (!named->task && !named->label && named->outer && named->outer->runtime == context.runtime)
    named = named->outer;
  const TaskRecord* task = named->task;
  if (!task) {
    block.task = HeapBlock::no_task;
    block.label = named->label;
    return;
  }
  const Promise* top = task->wait && !task->ending ? running_line(*named).top : nullptr;
  if (!top) top = task->top;
  block.task = task->index;
  block.serial = task->serial;
  block.where = top ? top->where : task->site;
}

std::string text_of_label(const char* label) {
  const std::string_view text{label};
  const std::size_t type = text.find("T = ");
  if (type == std::string_view::npos) return label;
  return without_noise(std::string{text.substr(type + 4, text.size() - type - 5)});
}

std::string taker_of(const Runtime& runtime, const HeapBlock& block) {
  if (block.task == HeapBlock::no_task) {
    if (!block.label) return "a destructor, or an argument of spawn()";
    const bool of_type = std::string_view{block.label}.ends_with(']');
    return (of_type ? "the code of " : "") + text_of_label(block.label);
  }
  // Takt's own coroutines call update() and the like, and their tasks bear the names of the user's types.
  const TaskRecord* task = runtime.state ? runtime.state->tasks.find(block.task, block.serial) : nullptr;
  const std::string function = plain_name(block.where.function_name());
  const std::string name = task ? name_of(*task) : function;
  if (std::string_view{block.where.file_name()}.find("include/takt/") != std::string_view::npos)
    return "the code of " + (task ? name : without_noise(block.where.function_name()));
  return function + ", after " + block.where.file_name() + ":" + std::to_string(block.where.line()) +
         (name == function ? "" : " in task '" + name + "'") + ",";
}

}  // namespace takt::detail
