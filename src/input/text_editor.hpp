#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

#include "base/utf8.hpp"
#include "takt/input.hpp"
#include "takt/text_cursor.hpp"

namespace takt::detail {

/// Applies what a player types to a string and its cursor.
template <class String>
class TextEditor {
 public:
  TextEditor(String& text, std::size_t max_length) noexcept
      : text_(text), max_length_(max_length), size_(text.size()), cursor_{size_, size_} {}

  [[nodiscard]] TextCursor cursor() const noexcept { return cursor_; }

  /// Gives how the typing ended, if it did.
  std::optional<bool> apply(std::string_view typed) {
    // The game may have changed the text meanwhile.
    if (text_.size() != size_ || !starts_character(cursor_.caret) || !starts_character(cursor_.anchor))
      move_to(text_.size(), false);
    while (!typed.empty() && typed.front() != '\0') {
      if (typed.front() == '\n' || typed.front() == '\x1b') return typed.front() == '\n';
      const std::size_t size = printable_size(typed);
      size > 0 ? insert(typed.substr(0, size)) : press(typed.front());
      typed.remove_prefix(std::max<std::size_t>(size, 1));
    }
    size_ = text_.size();
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::size_t low() const noexcept { return std::min(cursor_.caret, cursor_.anchor); }
  [[nodiscard]] std::size_t high() const noexcept { return std::max(cursor_.caret, cursor_.anchor); }
  [[nodiscard]] bool starts_character(std::size_t at) const noexcept {
    return at == 0 || at >= text_.size() || !continues_character(text_[at]);
  }

  [[nodiscard]] std::size_t before() const noexcept {
    std::size_t at = std::max<std::size_t>(cursor_.caret, 1) - 1;
    while (!starts_character(at)) --at;
    return at;
  }

  [[nodiscard]] std::size_t after() const noexcept {
    std::size_t at = std::min(cursor_.caret + 1, text_.size());
    while (!starts_character(at)) ++at;
    return at;
  }

  void move_to(std::size_t at, bool selects) noexcept { cursor_ = {at, selects ? cursor_.anchor : at}; }

  void erase_selection() {
    text_.erase(low(), high() - low());
    move_to(low(), false);
  }

  void insert(std::string_view character) {
    erase_selection();
    const auto tails = static_cast<std::size_t>(std::ranges::count_if(text_, continues_character));
    if (text_.size() - tails >= max_length_) return;
    text_.insert(cursor_.caret, character);
    move_to(cursor_.caret + character.size(), false);
  }

  void press(char code) {
    const bool selected = low() != high();
    const auto is = [code](TextKey key) { return code == static_cast<char>(key); };
    if (code == '\b' || is(TextKey::erase)) {
      if (!selected) move_to(code == '\b' ? before() : after(), true);
      erase_selection();
    }
    if (is(TextKey::left)) move_to(selected ? low() : before(), false);
    if (is(TextKey::right)) move_to(selected ? high() : after(), false);
    if (is(TextKey::select_left)) move_to(before(), true);
    if (is(TextKey::select_right)) move_to(after(), true);
    if (is(TextKey::home) || is(TextKey::select_home)) move_to(0, is(TextKey::select_home));
    if (is(TextKey::end) || is(TextKey::select_end)) move_to(text_.size(), is(TextKey::select_end));
    if (is(TextKey::select_all)) cursor_ = {text_.size(), 0};
  }

  String& text_;
  std::size_t max_length_;
  std::size_t size_;  // of the text, as it was left
  TextCursor cursor_;
};

}  // namespace takt::detail
