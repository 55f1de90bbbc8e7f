#include "files/document.hpp"

#include <charconv>
#include <cmath>
#include <locale>
#include <sstream>

#include "files/lookup.hpp"

namespace takt::kit {
namespace {

using Json = nlohmann::json;

constexpr const char* spaces = " \t\r\n";

/// Notes the keys of one object, as the parser meets them.
struct KeyListener final : nlohmann::json_sax<Json> {
  bool key(std::string& name) override {
    if (depth == 1) inside = name == outer;
    if (outer ? depth == 2 && inside : depth == 1) keys.push_back(name);
    return true;
  }
  bool start_object(std::size_t /*size*/) override { return ++depth, true; }
  bool end_object() override { return --depth, true; }
  bool start_array(std::size_t /*size*/) override { return ++depth, true; }
  bool end_array() override { return --depth, true; }
  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(std::int64_t /*value*/) override { return true; }
  bool number_unsigned(std::uint64_t /*value*/) override { return true; }
  bool number_float(double /*value*/, const std::string& /*text*/) override { return true; }
  bool string(std::string& /*value*/) override { return true; }
  bool binary(Json::binary_t& /*value*/) override { return true; }
  bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    return false;
  }

  std::optional<std::string_view> outer;
  std::vector<std::string> keys;
  int depth = 0;
  bool inside = false;
};

}  // namespace

// Not every standard library has from_chars for a real, and a stream is slow for the many whole numbers.
std::optional<double> number_in(std::string_view text) {
  std::int64_t whole = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), whole);
  if (error == std::errc{} && end == text.data() + text.size()) return static_cast<double>(whole);
  std::istringstream stream{std::string{text}};
  stream.imbue(std::locale::classic());
  double number = 0;
  if (std::string rest; !(stream >> number) || stream >> rest || !std::isfinite(number)) return std::nullopt;
  return number;
}

std::string small_word(std::string text) {
  text.erase(text.find_last_not_of(spaces) + 1).erase(0, text.find_first_not_of(spaces));
  for (char& letter : text)
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  return text;
}

Document::Document(Files& files, std::filesystem::path path, const Node* named_by) : file(std::move(path)) {
  try {
    text_ = files.text(file);
  } catch (const Error& error) {
    if (!named_by) throw;
    named_by->refuse(error.what());
  }
  const std::size_t start = text_.find_first_not_of(spaces);
  if (start != std::string::npos && text_[start] == '<') {
    const pugi::xml_parse_result result = xml_.load_buffer(text_.data(), text_.size());
    if (!result)
      throw Error{line_at(result.offset) + ": This is not whole XML. " + result.description() + '.'};
    return;
  }
  check_json_depth();
  try {
    json_ = Json::parse(text_);
  } catch (const Json::parse_error& error) {
    const std::string_view cause = error.what();
    const std::size_t after_place = cause.find(": ") + 2;
    throw Error{line_at(static_cast<std::ptrdiff_t>(error.byte) - 1) +
                ": This is neither XML nor whole JSON: " + in_quotes(cause.substr(after_place)) + '.'};
  } catch (const Json::exception&) {
    throw Error{file.string() + ": A number in it is too large."};
  }
  if (!json_->is_object()) throw Error{file.string() + ":1: It should be one JSON object, in braces."};
}

// Before the parser, which would take a hundred bytes of memory for each bracket.
void Document::check_json_depth() const {
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text_.size(); ++at) {
    const char letter = text_[at];
    if (letter == '"') {
      for (++at; at < text_.size() && text_[at] != '"';) at += text_[at] == '\\' ? 2U : 1U;
    } else if ((letter == '[' || letter == '{') && ++depth > depth_limit) {
      throw Error{line_at(static_cast<std::ptrdiff_t>(at)) + ": It is nested more than " +
                  std::to_string(depth_limit) + " deep."};
    } else if ((letter == ']' || letter == '}') && depth > 0) {
      --depth;
    }
  }
}

Node Document::root() const {
  return json_ ? Node{*this, &*json_, ""} : Node{*this, xml_.document_element()};
}

std::vector<std::string> Document::keys(std::optional<std::string_view> outer) const {
  KeyListener listener;
  listener.outer = outer;
  Json::sax_parse(text_, &listener);
  return std::move(listener.keys);
}

std::string Document::line_at(std::ptrdiff_t offset) const {
  const auto before =
      std::string_view{text_}.substr(0, static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset, 0)));
  return file.string() + ':' + std::to_string(1 + std::ranges::count(before, '\n'));
}

void Node::refuse(const std::string& cause) const {
  if (!xml.empty()) throw Error{document_->line_at(xml.offset_debug()) + ": " + cause};
  throw Error{document_->file.string() + (place_.empty() ? "" : ", at " + in_quotes(place_)) + ": " + cause};
}

const Json* Node::member(const char* name) const {
  if (!json) return nullptr;
  if (!json->is_object()) refuse("This should be an object, in braces.");
  const auto found = json->find(name);
  return found == json->end() || found->is_null() ? nullptr : &*found;
}

bool Node::has(const char* field) const {
  return json ? member(field) != nullptr : !xml.attribute(field).empty();
}

std::string Node::text(const char* field, std::string_view usual) const {
  if (!has(field)) return std::string{usual};
  if (!json) return xml.attribute(field).value();
  const Json& value = *member(field);
  if (value.is_structured()) refuse(in_quotes(field) + " should be one value, and not a list or an object.");
  return value.is_string() ? value.get<std::string>() : value.dump();
}

std::string Node::word(const char* field, std::string_view usual) const {
  return small_word(text(field, usual));
}

double Node::number(const char* field, std::optional<double> usual) const {
  if (!has(field) && !usual) refuse(in_quotes(field) + " is missing.");
  if (!has(field)) return *usual;
  if (json && member(field)->is_number()) return member(field)->get<double>();
  const std::optional<double> number = number_in(text(field));
  if (!number) refuse(in_quotes(field) + " should be a number, and is " + in_quotes(text(field)) + '.');
  return *number;
}

float Node::real(const char* field, float usual) const {
  const double value = number(field, usual);
  if (std::abs(value) > 1e9) refuse(in_quotes(field) + " is " + text(field) + ", which is over a billion.");
  return static_cast<float>(value);
}

std::int64_t Node::whole(const char* field, std::int64_t low, std::int64_t high,
                         std::optional<std::int64_t> usual) const {
  if (usual && !has(field)) return *usual;
  const double value = number(field, std::nullopt);
  if (value < static_cast<double>(low) || value > static_cast<double>(high) || value != std::floor(value))
    refuse(in_quotes(field) + " should be a whole number from " + std::to_string(low) + " to " +
           std::to_string(high) + ", and is " + text(field) + '.');
  return static_cast<std::int64_t>(value);
}

bool Node::flag(const char* field, bool usual) const {
  const std::string value = word(field, usual ? "1" : "0");
  if (value != "1" && value != "true" && value != "0" && value != "false")
    refuse(in_quotes(field) + " should be true or false, and is " + in_quotes(value) + '.');
  return value == "1" || value == "true";
}

std::optional<Color> Node::color(const char* field) const {
  std::string digits = word(field);
  if (digits.empty()) return std::nullopt;
  if (digits.starts_with('#')) digits.erase(0, 1);
  std::uint32_t bits = 0;
  const char* const end = digits.data() + digits.size();
  if ((digits.size() != 6 && digits.size() != 8) || std::from_chars(digits.data(), end, bits, 16).ptr != end)
    refuse(in_quotes(field) + " should be a colour like #80ff00, and is " + in_quotes(text(field)) + '.');
  Color color = rgb(bits);
  if (digits.size() == 8) color.alpha = static_cast<std::uint8_t>(bits >> 24U);
  return color;
}

std::filesystem::path Node::file(const char* field) const {
  std::string name = text(field);
  if (name.empty() || in_quotes(name) != '\'' + name + '\'')
    refuse(in_quotes(field) + " should name a file, in up to 200 bytes.");
  std::ranges::replace(name, '\\', '/');
  return (document_->file.parent_path() / std::u8string{name.begin(), name.end()}).lexically_normal();
}

Node Node::child(const char* name) const {
  return xml.empty() ? Node{*document_, member(name), place_ + '/' + name}
                     : Node{*document_, xml.child(name)};
}

std::vector<Node> Node::children(const char* element, const char* list) const {
  std::vector<Node> all;
  for (const pugi::xml_node each : xml.children())
    if (each.type() == pugi::node_element && (!element || std::string_view{each.name()} == element))
      all.emplace_back(*document_, each);
  const Json* items = member(list);
  if (!items) return all;
  if (!items->is_array()) refuse(in_quotes(list) + " should be a list, in square brackets.");
  for (const Json& each : *items)
    all.emplace_back(*document_, &each, place_ + '/' + list + '/' + std::to_string(all.size()));
  return all;
}

}  // namespace takt::kit
