#include "maps/cells.hpp"

#include <zstd.h>
#define ZLIB_CONST
#include <zlib.h>

#include <bit>
#include <charconv>
#include <cstring>

#include "files/lookup.hpp"

extern "C" {
#include <b64/cdecode.h>
}

namespace takt::kit {
namespace {

static_assert(std::endian::native == std::endian::little, "Tiled's binary data is little-endian.");

[[noreturn]] void refuse_count(const Node& holder, std::size_t count) {
  holder.refuse("The data is damaged, or does not hold the " + std::to_string(count) +
                " tiles of its width and height.");
}

// libb64 passes over line breaks and spaces.
std::string from_base64(std::string_view text) {
  std::string bytes(text.size() + 1, '\0');
  base64_decodestate state;
  base64_init_decodestate(&state);
  bytes.resize(static_cast<std::size_t>(
      base64_decode_block(text.data(), static_cast<int>(text.size()), bytes.data(), &state)));
  return bytes;
}

// These two stop where `out` ends, however much the data unpacks to. They say whether it was just filled.
bool inflate_into(const std::string& packed, std::span<std::byte> out) {
  constexpr int zlib_or_gzip = 32 + MAX_WBITS;
  z_stream stream{};
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = reinterpret_cast<Bytef*>(out.data());
  stream.avail_out = static_cast<uInt>(out.size());
  if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) return false;
  const bool whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
  inflateEnd(&stream);
  return whole;
}

bool unzstd_into(const std::string& packed, std::span<std::byte> out) {
  return ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size()) == out.size();
}

void read_binary(const Node& format, const Node& holder, std::string_view text, std::span<Gid> cells) {
  const std::string bytes = from_base64(text);
  const std::span<std::byte> out = std::as_writable_bytes(cells);
  const std::string compression = format.word("compression");
  if (compression.empty()) {
    if (bytes.size() != out.size()) refuse_count(holder, cells.size());
    std::memcpy(out.data(), bytes.data(), out.size());
  } else if (compression != "zlib" && compression != "gzip" && compression != "zstd") {
    format.refuse("The compression " + in_quotes(compression) + " is none of zlib, gzip and zstd.");
  } else if (!(compression == "zstd" ? unzstd_into(bytes, out) : inflate_into(bytes, out))) {
    refuse_count(holder, cells.size());
  }
}

void read_csv(const Node& holder, std::string_view text, std::span<Gid> cells) {
  const char* at = text.data();
  const char* const end = text.data() + text.size();
  const auto pass_spaces = [&] {
    while (at != end && (*at == ' ' || *at == '\n' || *at == '\t')) ++at;
  };
  for (Gid& cell : cells) {
    pass_spaces();
    std::uint32_t number = 0;
    const auto [next, error] = std::from_chars(at, end, number);
    if (error != std::errc{}) refuse_count(holder, cells.size());
    cell = Gid{number};
    at = next;
    pass_spaces();
    if (at == end) continue;
    if (*at++ != ',') refuse_count(holder, cells.size());
  }
  pass_spaces();
  if (at != end) refuse_count(holder, cells.size());
}

void read_list(const Node& holder, const nlohmann::json& list, std::span<Gid> cells) {
  const auto& items = list.get_ref<const nlohmann::json::array_t&>();
  if (items.size() != cells.size()) refuse_count(holder, cells.size());
  std::ranges::transform(items, cells.begin(), [&](const nlohmann::json& item) {
    const auto* number = item.get_ptr<const nlohmann::json::number_unsigned_t*>();
    if (!item.is_number_unsigned() || *number > UINT32_MAX) refuse_count(holder, cells.size());
    return static_cast<Gid>(*number);
  });
}

void read_elements(const Node& holder, std::span<Gid> cells) {
  const std::vector<Node> tiles = holder.children("tile", "");
  if (tiles.size() != cells.size()) refuse_count(holder, cells.size());
  std::ranges::transform(tiles, cells.begin(), [](const Node& tile) {
    return static_cast<Gid>(tile.whole("gid", 0, UINT32_MAX, 0));
  });
}

}  // namespace

void read_cells(const Node& format, const Node& holder, std::span<Gid> cells) {
  const std::string encoding = format.word("encoding");
  const nlohmann::json* data = holder.json ? holder.child("data").json : nullptr;
  if (cells.empty()) return;
  if (data && data->is_array()) return read_list(holder, *data, cells);
  if (holder.json && !(data && data->is_string())) refuse_count(holder, cells.size());
  const std::string_view text =
      data ? std::string_view{data->get_ref<const std::string&>()} : holder.xml.text().get();
  if (encoding == "base64") return read_binary(format, holder, text, cells);
  if (encoding == "csv") return read_csv(holder, text, cells);
  if (!encoding.empty()) format.refuse("The encoding " + in_quotes(encoding) + " is neither csv nor base64.");
  read_elements(holder, cells);
}

}  // namespace takt::kit
