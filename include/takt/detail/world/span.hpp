#pragma once

#include <string_view>

#include "takt/detail/tasks/context.hpp"

namespace takt::detail {

/// Reports its own lifetime to the world's observers, if there are any. Any thread may make one.
class TraceSpan {
 public:
  TraceSpan(const Runtime& runtime, std::string_view name) noexcept;
  TraceSpan(const TraceSpan&) = delete;
  TraceSpan& operator=(const TraceSpan&) = delete;
  ~TraceSpan();

 private:
  const Runtime& runtime_;
};

}  // namespace takt::detail
