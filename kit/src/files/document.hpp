#pragma once

#include <cstdint>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <optional>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "takt/kit/content.hpp"

namespace takt::kit {

class Document;

/// An element of XML or a value of JSON. A field is an attribute of the one, or a member of the other. Each
/// call refuses a field that does not fit, with the file and the place.
class Node {
 public:
  Node(const Document& document, pugi::xml_node element) : xml(element), document_(&document) {}
  Node(const Document& document, const nlohmann::json* value, std::string place)
      : json(value), document_(&document), place_(std::move(place)) {}

  /// False for a child that is not there, whose fields all have their usual values.
  explicit operator bool() const noexcept { return json != nullptr || !xml.empty(); }

  [[nodiscard]] bool has(const char* field) const;
  [[nodiscard]] std::string text(const char* field, std::string_view usual = {}) const;
  /// As `small_word` gives it.
  [[nodiscard]] std::string word(const char* field, std::string_view usual = {}) const;
  /// Without `usual`, the field must be there.
  [[nodiscard]] double number(const char* field, std::optional<double> usual) const;
  [[nodiscard]] float real(const char* field, float usual) const;
  [[nodiscard]] std::int64_t whole(const char* field, std::int64_t low, std::int64_t high,
                                   std::optional<std::int64_t> usual = {}) const;
  [[nodiscard]] bool flag(const char* field, bool usual) const;
  /// From "#AARRGGBB" or "#RRGGBB".
  [[nodiscard]] std::optional<Color> color(const char* field) const;
  /// The file that it names, counted from this one's folder.
  [[nodiscard]] std::filesystem::path file(const char* field) const;

  [[nodiscard]] Node child(const char* name) const;
  /// The elements of that name, or with none all of them; or the items of that list.
  [[nodiscard]] std::vector<Node> children(const char* element, const char* list) const;

  [[noreturn]] void refuse(const std::string& cause) const;

  pugi::xml_node xml;
  const nlohmann::json* json = nullptr;

 private:
  [[nodiscard]] const nlohmann::json* member(const char* name) const;

  const Document* document_;
  std::string place_;
};

/// A file of XML or JSON, whichever its first letter shows.
class Document {
 public:
  static constexpr std::size_t depth_limit = 64;

  /// If the file cannot be read, the place that has named it is refused.
  Document(Files& files, std::filesystem::path path, const Node* named_by = nullptr);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  [[nodiscard]] Node root() const;
  /// The keys of the JSON object `outer` of the root, or else of the root, as the file has them: in its
  /// order, and twice if they are there twice.
  [[nodiscard]] std::vector<std::string> keys(std::optional<std::string_view> outer) const;
  /// As "FILE:LINE".
  [[nodiscard]] std::string line_at(std::ptrdiff_t offset) const;

  const std::filesystem::path file;

 private:
  void check_json_depth() const;

  std::string text_;
  pugi::xml_document xml_;
  std::optional<nlohmann::json> json_;
};

/// In small letters, and without spaces around it.
[[nodiscard]] std::string small_word(std::string text);
/// In any locale. Nothing unless it is all one finite number, but for spaces around it.
[[nodiscard]] std::optional<double> number_in(std::string_view text);

}  // namespace takt::kit
