#pragma once

#include <source_location>
#include <string>
#include <string_view>
#include <unordered_map>

namespace takt::detail {

std::string without_anonymous_namespaces(std::string signature);

/// Turns the compiler's signatures into plain names, each once. The names last as long as this object.
class FunctionNames {
 public:
  std::string_view of(const std::source_location& where);

 private:
  std::unordered_map<const char*, std::string> names_;
};

}  // namespace takt::detail
