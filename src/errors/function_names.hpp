#pragma once

#include <source_location>
#include <string>
#include <string_view>
#include <unordered_map>

namespace takt::detail {

/// A type or signature without what only the compiler needs, such as "{anonymous}::" and "__cxx11::".
std::string without_noise(std::string text);

/// The name in a compiler's signature: "takt::Task<> Squad<T>::rest(int) [with T = Guard]" gives
/// "Squad<Guard>::rest".
std::string plain_name(std::string_view signature);

/// Finds each plain name once. The names last as long as this object.
class [[gnu::visibility("default")]] FunctionNames {
 public:
  std::string_view of(const std::source_location& where);

 private:
  std::unordered_map<const char*, std::string> names_;
};

}  // namespace takt::detail
