#include "errors/function_names.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "takt/detail/tasks/running.hpp"

// One function, as the compilers write it:
//   g++    takt::Task<> Squad<T>::march(U&) [with U = Road; T = Guard]
//   Clang  takt::Task<> Squad<Guard>::march(U &) [T = Guard, U = Road]
//   MSVC   class takt::Task<void> __cdecl Squad<struct Guard>::march<struct Road>(struct Road &)

namespace takt::detail {
namespace {

constexpr std::size_t not_found = std::string_view::npos;

bool is_in_word(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

// Replaces `word` where it is not the tail or the head of a longer one.
void replace_word(std::string& text, std::string_view word, std::string_view with) {
  for (std::size_t at = 0; (at = text.find(word, at)) != not_found;) {
    const std::size_t end = at + word.size();
    if ((at > 0 && is_in_word(word.front()) && is_in_word(text[at - 1])) ||
        (end < text.size() && is_in_word(word.back()) && is_in_word(text[end]))) {
      ++at;
      continue;
    }
    text.replace(at, word.size(), with);
    at += with.size();
  }
}

// The first of `wanted`, from `from` on, that lies outside all brackets.
std::size_t find_outermost(std::string_view text, std::string_view wanted, std::size_t from = 0) {
  int depth = 0;
  for (std::size_t at = from; at < text.size(); ++at) {
    if (depth == 0 && wanted.find(text[at]) != not_found) return at;
    if (std::string_view{"<([{"}.find(text[at]) != not_found) ++depth;
    if (std::string_view{">)]}"}.find(text[at]) != not_found) depth = std::max(0, depth - 1);
  }
  return not_found;
}

bool mentions_lambda(std::string_view text) {
  return std::ranges::any_of(std::array{"<lambda", "(lambda", "(anonymous class)"},
                             [&](const char* mark) { return text.find(mark) != not_found; });
}

// g++ leaves the parameters of a class in the name, and lists their values at the signature's end.
std::string with_arguments(std::string name, std::string_view signature) {
  constexpr std::string_view lead = "[with ";
  const std::size_t open = name.find('<');
  const std::size_t list_at = signature.find(lead);
  if (open == not_found || list_at == not_found) return name;
  std::string_view list = signature.substr(list_at + lead.size());
  list.remove_suffix(list.ends_with(']') ? 1 : 0);

  std::string rest = name.substr(open);
  for (std::size_t from = 0; from < list.size();) {
    const std::size_t end = std::min(find_outermost(list, ";", from), list.size());
    const std::string_view item = list.substr(from, end - from);
    from = end + 2;
    const std::size_t equals = item.find(" = ");
    if (equals == not_found) continue;
    std::string_view parameter = item.substr(0, equals);
    parameter.remove_prefix(parameter.find_last_of(" .") + 1);  // the type of "int N"
    std::string_view value = item.substr(equals + 3);
    if (value.starts_with('{') && value.ends_with('}')) value = value.substr(1, value.size() - 2);  // a pack
    if (!parameter.empty()) replace_word(rest, parameter, value);
  }
  return name.substr(0, open) + rest;
}

// What `Actors` runs for an object goes by the object's type: "takt::detail::Actor<Bat>::run" is "Bat::run".
std::string as_actors_own(std::string name) {
  constexpr std::string_view wrapper = "takt::detail::Actor<";
  if (!name.starts_with(wrapper)) return name;
  const std::size_t close = find_outermost(name, ">", wrapper.size());
  if (close == not_found) return name;
  return name.erase(close, 1).substr(wrapper.size());
}

}  // namespace

std::string without_noise(std::string text) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 12> rewrites{{
      {"(anonymous namespace)::", ""},
      {"{anonymous}::", ""},
      {"`anonymous-namespace'::", ""},
      {"`anonymous namespace'::", ""},
      {"__cxx11::", ""},
      {"__1::", ""},
      {"__2::", ""},
      {"<struct ", "<"},
      {"<class ", "<"},
      {"std::basic_string<char>", "std::string"},
      {"std::basic_string_view<char>", "std::string_view"},
      {" >", ">"},
  }};
  for (const auto& [noise, plain] : rewrites) replace_word(text, noise, plain);
  return text;
}

std::string plain_name(std::string_view signature) {
  const std::string text = without_noise(std::string{signature});
  const std::size_t open = std::min(find_outermost(text, "("), text.size());
  std::size_t begin = 0;
  for (std::size_t gap = 0; (gap = find_outermost(text, " *&", begin)) < open;) begin = gap + 1;
  std::string name = text.substr(begin, open - begin);

  // A lambda follows the parameters of the function that it is written in.
  const std::size_t first_scope = find_outermost(text, ":", open);
  if (name.empty() || name.starts_with('<') || name.ends_with("::")) return "lambda";
  if (first_scope != not_found && mentions_lambda(text.substr(first_scope))) return "lambda in " + name;
  if (name.ends_with("operator")) name += "()";
  return as_actors_own(with_arguments(std::move(name), text));
}

std::string_view FunctionNames::of(const std::source_location& where) {
  const char* signature = where.function_name();
  if (const auto known = names_.find(signature); known != names_.end()) return known->second;
  const Bookkeeping bookkeeping;
  return names_.emplace(signature, signature[0] == 0 ? "" : plain_name(signature)).first->second;
}

}  // namespace takt::detail
