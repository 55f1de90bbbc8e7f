#include "scenes/bests.hpp"

#include <cmath>

#include "base/packing.hpp"
#include "base/utf8.hpp"
#include "takt/detail/base/text.hpp"
#include "takt/save_calls.hpp"

namespace takt::detail {

Bests::Bests(std::span<const std::byte> bytes) {
  Unpacker unpack{bytes, "What is stored of the bests is damaged."};
  while (!unpack.rest().empty()) {
    std::string name;
    Entry entry;
    unpack(name, entry.is, entry.number, entry.text);
    unpack.require(entry.is <= Best::Is::lowest && std::isfinite(entry.number) &&
                   name.size() <= Best::name_limit && entry.text.size() <= SaveSlot::name_limit &&
                   entries_.size() < Best::count_limit);
    entries_.emplace(std::move(name), std::move(entry));
  }
}

std::vector<std::byte> Bests::packed() const {
  Packer pack;
  for (const auto& [name, entry] : entries_) pack(name, entry.is, entry.number, entry.text);
  return std::move(pack.bytes);
}

void Bests::offer(const Best& best, double number, std::string_view text) {
  if (best.name.empty() || best.name.size() > Best::name_limit)
    fail("A Best needs a name of 1 to " + std::to_string(Best::name_limit) + " bytes.");
  if (!std::isfinite(number)) fail("The score for " + in_quotes(best.name) + " must be a finite number.");
  if (entries_.size() == Best::count_limit && !entries_.contains(best.name))
    fail("A game may have " + std::to_string(Best::count_limit) + " bests.");
  take(best.name, {best.is, number, std::string{cut_to_fit(text)}});
}

void Bests::merge(const Bests& other) {
  for (const auto& [name, entry] : other.entries_) take(name, entry);
}

void Bests::take(std::string_view name, const Entry& entry) {
  const auto found = entries_.find(name);
  if (found == entries_.end()) {
    if (entries_.size() < Best::count_limit) entries_.emplace(name, entry);
  } else if (!is_worse(entry.is, entry.number, found->second.number)) {
    found->second = entry;
  }
}

std::string_view cut_to_fit(std::string_view text) noexcept {
  std::size_t size = std::min(text.size(), SaveSlot::name_limit);
  while (size > 0 && size < text.size() && continues_character(text[size])) --size;
  return text.substr(0, size);
}

}  // namespace takt::detail
