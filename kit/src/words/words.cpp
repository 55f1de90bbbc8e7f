#include "takt/kit/words.hpp"

#include <bitset>
#include <set>

#include "files/document.hpp"
#include "files/lookup.hpp"

namespace takt::kit {
namespace {

/// Of the part that `text` starts with the mark of, or 10.
std::size_t part_at(std::string_view text) noexcept {
  const bool marks = text.size() >= 3 && text[0] == '{' && text[1] >= '0' && text[1] <= '9' && text[2] == '}';
  return marks ? static_cast<std::size_t>(text[1] - '0') : 10;
}

std::bitset<11> parts_in(std::string_view text) noexcept {
  std::bitset<11> parts;
  for (; !text.empty(); text.remove_prefix(1)) parts[part_at(text)] = true;
  return parts.reset(10);
}

}  // namespace

Text Text::verbatim(std::string_view words) {
  Text text{words};
  text.translatable = false;
  return text;
}

std::string Language::operator()(const Text& text) const {
  const auto found = text.translatable ? texts.find(text.source) : texts.end();
  std::string whole;
  for (std::string_view rest = found == texts.end() ? text.source : found->second; !rest.empty();) {
    const std::size_t part = part_at(rest);
    const bool fills = part < 10 && part < text.parts.size();
    whole += fills ? (*this)(text.parts[part]) : std::string{rest.front()};
    rest.remove_prefix(fills ? 3 : 1);
  }
  return whole;
}

const Language& Words::of(const Seat& seat) const {
  static const Language of_the_source;
  const auto chosen = static_cast<std::size_t>(seat.setting(language_setting));
  if (languages.empty()) return of_the_source;
  return languages[chosen < languages.size() ? chosen : 0];
}

const Language& Words::of_viewer(const Canvas& canvas, const Controls& controls) const {
  return of(controls.seat(canvas.viewer().seat()));
}

// An empty translation is one that has yet to be made.
Language Files::language(std::string title, const std::filesystem::path& name) {
  const Document document{*this, (folder_ / name).lexically_normal()};
  const Node root = document.root();
  if (!root.json) root.refuse(R"(A language is a JSON object, like {"Yes": "Ja"}.)");
  Language language{std::move(title)};
  std::set<std::string> seen;
  for (const std::string& source : document.keys(std::nullopt)) {
    const Node entry = root.child(source.c_str());
    if (!seen.insert(source).second) entry.refuse("This text is there twice.");
    if (!entry.json || !entry.json->is_string()) entry.refuse("Its translation should be a text, in quotes.");
    const auto& translation = entry.json->get_ref<const std::string&>();
    if ((parts_in(translation) & ~parts_in(source)).any())
      entry.refuse("Its translation has a {number} that it lacks itself.");
    if (!translation.empty()) language.texts.emplace(source, translation);
  }
  return language;
}

}  // namespace takt::kit
