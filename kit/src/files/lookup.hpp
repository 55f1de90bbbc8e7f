#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "takt/error.hpp"

namespace takt::kit {

/// With a question mark for each control character, so that a file's text cannot command a terminal.
[[nodiscard]] inline std::string in_quotes(std::string_view text) {
  std::string safe{text.substr(0, 200)};
  std::ranges::replace_if(safe, [](unsigned char letter) { return letter < ' ' || letter == 0x7f; }, '?');
  return '\'' + safe + '\'';
}

template <class T>
[[noreturn]] void refuse_name(const std::vector<T>& all, std::string_view name, const std::string& file,
                              const char* what) {
  constexpr std::size_t longest_list = 400;
  std::string names;
  for (const T& each : all)
    if (!each.name.empty() && names.size() < longest_list)
      names += (names.empty() ? " It has " : ", ") + in_quotes(each.name);
  throw Error{file + " has no " + what + ' ' + in_quotes(name) + '.' + names + (names.empty() ? "" : ".")};
}

template <class T>
const T& named(const std::vector<T>& all, std::string_view name, const std::string& file, const char* what) {
  const auto found = std::ranges::find(all, name, &T::name);
  if (found == all.end()) refuse_name(all, name, file, what);
  return *found;
}

}  // namespace takt::kit
