#include "saves/envelope.hpp"

#include <cassert>

#include "base/packing.hpp"

namespace takt::detail {
namespace {

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
  assert(bytes.size() >= Envelope::head_size);
  return static_cast<std::uint32_t>(Unpacker{std::as_bytes(std::span{bytes}).subspan(offset)}.fixed(4));
}

// The words of the head.
constexpr std::size_t version_at = 8;
constexpr std::size_t size_at = 12;
constexpr std::size_t body_crc_at = 16;
constexpr std::size_t head_crc_at = 20;

Trouble damage(std::string detail) { return {SaveCode::damaged, std::move(detail)}; }

}  // namespace

std::string Envelope::sealed(std::string_view body) const {
  Packer head;
  head.raw(magic).fixed(version, 4).fixed(body.size(), 4).fixed(format::crc32(body), 4);
  head.fixed(format::crc32(as_text(head.bytes)), 4);
  return std::string{as_text(head.bytes)}.append(body);
}

Trouble Envelope::check_head(std::string_view start, std::uintmax_t size) const {
  const std::string name{noun};
  if (start.empty()) return damage("the file is empty, so it is no Takt " + name + ".");
  if (start.find_first_not_of('\0') == std::string_view::npos)
    return damage("the " + name + " is damaged: it is all zeros.");
  if (start.starts_with(format::magic)) return damage("this is a replay, not a " + name + ".");
  if (!magic.starts_with(start.substr(0, magic.size()))) return damage("this is not a Takt " + name + ".");
  if (start.size() < head_size) return damage("the " + name + " is cut off within its head.");
  if (format::crc32(start.substr(0, head_crc_at)) != word_at(start, head_crc_at) || version_of(start) == 0)
    return damage("the " + name + " is damaged: its head fails its CRC.");
  if (version_of(start) > version) {
    return {SaveCode::newer, "the " + name + " is of format version " + std::to_string(version_of(start)) +
                                 ", and this program reads up to " + std::to_string(version) +
                                 ". Load it with a newer build."};
  }
  if (size > size_limit) return damage("larger than the limit of " + std::to_string(size_limit) + " bytes.");

  const std::uintmax_t whole = std::uintmax_t{head_size} + word_at(start, size_at);
  if (size < whole)
    return damage("the " + name + " is cut off: " + std::to_string(whole - size) + " bytes are missing.");
  if (size > whole) return damage("the " + name + " is damaged: more follows its end.");
  return {};
}

Trouble Envelope::check(std::string_view bytes) const {
  if (Trouble trouble = check_head(bytes, bytes.size())) return trouble;
  if (format::crc32(bytes.substr(head_size)) == word_at(bytes, body_crc_at)) return {};
  return damage("the " + std::string{noun} + " is damaged: it fails its CRC.");
}

std::uint32_t Envelope::version_of(std::string_view bytes) { return word_at(bytes, version_at); }

std::uint64_t Envelope::digest_of(std::string_view bytes) {
  return (std::uint64_t{word_at(bytes, size_at)} << 32U) | word_at(bytes, body_crc_at);
}

}  // namespace takt::detail
