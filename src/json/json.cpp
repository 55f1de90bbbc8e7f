#include "takt/json.hpp"

#include <cmath>
#include <span>
#include <string>
#include <string_view>

#include "takt/error.hpp"

namespace takt {
namespace {

constexpr int depth_limit = 64;

void check_depth(int depth) {
  if (depth > depth_limit)
    detail::fail("A checkpoint's value may be nested " + std::to_string(depth_limit) + " deep.");
}

// The parser could do this with a callback, but then takes quadratic time for an array of objects.
void check_nesting(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '\\') ++at;
    if (letter == '"') in_string = !in_string;
    if (in_string) continue;
    if (letter == '[' || letter == '{') check_depth(depth++);
    if (letter == ']' || letter == '}') --depth;
  }
}

// JSON would have null in the place of such a number.
void check_writable_as_json(const nlohmann::json& value, const std::string& place, int depth) {
  check_depth(depth);
  if (value.is_number_float() && !std::isfinite(value.get<double>()))
    detail::fail("The checkpoint's " + place + " is not a finite number, which JSON cannot hold.");
  if (!value.is_structured()) return;
  for (const auto& item : value.items())
    check_writable_as_json(item.value(), place + "." + item.key(), depth + 1);
}

}  // namespace

std::vector<std::byte> to_checkpoint(const nlohmann::json& value) {
  check_writable_as_json(value, "value", 0);
  using Handler = nlohmann::json::error_handler_t;
  const std::string text = value.dump(-1, ' ', false, Handler::ignore);
  if (text != value.dump(-1, ' ', false, Handler::replace))
    detail::fail("A text in the checkpoint's value is not UTF-8, which JSON cannot hold.");
  const auto bytes = std::as_bytes(std::span{text});
  return {bytes.begin(), bytes.end()};
}

nlohmann::json json_of(const Checkpoint& checkpoint) {
  const std::string_view text{reinterpret_cast<const char*>(checkpoint.value.data()),
                              checkpoint.value.size()};
  check_nesting(text);
  nlohmann::json value = nlohmann::json::parse(text, nullptr, false);
  if (value.is_discarded())
    detail::fail("The checkpoint's value is not JSON. Write it with takt::to_checkpoint.");
  return value;
}

}  // namespace takt
