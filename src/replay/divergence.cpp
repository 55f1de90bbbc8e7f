#include "takt/divergence.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "takt/detail/base/text.hpp"

namespace takt {
namespace {

bool same_value(const Reading::Value& a, const Reading::Value& b) {
  const auto* x = std::get_if<double>(&a);
  const auto* y = std::get_if<double>(&b);
  if (!x || !y) return a == b;
  return (std::isnan(*x) && std::isnan(*y)) ||
         std::bit_cast<std::uint64_t>(*x) == std::bit_cast<std::uint64_t>(*y);
}

std::string text_of_value(bool value) { return value ? "true" : "false"; }

// The shortest text that tells a real number from its neighbours.
std::string text_of_value(auto number) { return detail::digits_of(number); }

std::string text_of_side(const std::optional<Reading::Value>& value) {
  return value ? std::visit([](auto each) { return text_of_value(each); }, *value) : "not watched";
}

}  // namespace

std::optional<Difference> first_difference(std::span<const Reading> expected,
                                           std::span<const Reading> actual) {
  const auto [was, is] = std::ranges::mismatch(expected, actual, [](const Reading& a, const Reading& b) {
    return a.name == b.name && same_value(a.value, b.value);
  });
  if (was == expected.end() && is == actual.end()) return std::nullopt;
  if (was != expected.end() && is != actual.end() && was->name == is->name)
    return Difference{was->name, was->value, is->value};

  const bool extra =
      was == expected.end() || std::ranges::find(is, actual.end(), was->name, &Reading::name) != actual.end();
  return extra ? Difference{is->name, std::nullopt, is->value}
               : Difference{was->name, was->value, std::nullopt};
}

std::string to_string(const Difference& difference) {
  return difference.name + " is " + text_of_side(difference.actual) + ", and was " +
         text_of_side(difference.expected);
}

Divergence::Divergence(const std::string& message, std::int64_t first_frame, std::int64_t last_frame,
                       std::optional<Difference> difference)
    : Error(message),
      first_frame_(first_frame),
      last_frame_(last_frame),
      difference_(std::move(difference)) {}

}  // namespace takt
