#include "tasks/function_names.hpp"

#include "takt/detail/running.hpp"

namespace takt::detail {
namespace {

// "takt::Task<> game::patrol(Guard&)" gives "game::patrol".
std::string plain_name(const std::string& signature) {
  const std::size_t end = signature.find('(');
  const bool lambda = signature.find("<lambda") != std::string::npos ||
                      signature.find("(anonymous class)") != std::string::npos;
  std::string name = signature.substr(0, end);
  name.erase(0, name.rfind(' ') + 1);
  if (!lambda) return name;
  return name.empty() || name.starts_with('<') ? "lambda" : "lambda in " + name;
}

}  // namespace

std::string without_anonymous_namespaces(std::string signature) {
  for (const std::string_view noise : {"(anonymous namespace)::", "{anonymous}::"})
    for (std::size_t at = 0; (at = signature.find(noise)) != std::string::npos;)
      signature.erase(at, noise.size());
  return signature;
}

std::string_view FunctionNames::of(const std::source_location& where) {
  const char* signature = where.function_name();
  if (const auto known = names_.find(signature); known != names_.end()) return known->second;
  const Bookkeeping bookkeeping;
  return names_.emplace(signature, plain_name(without_anonymous_namespaces(signature))).first->second;
}

}  // namespace takt::detail
