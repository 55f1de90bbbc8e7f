#include "debug/vcd_file.hpp"

#include <algorithm>

#include "takt/detail/base/text.hpp"
#include "takt/error.hpp"

namespace takt::detail {

VcdFile::VcdFile(const std::filesystem::path& file)
    : name_(file.string()), stream_(file, std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary) {
  flush();
}

void VcdFile::set_head(std::string head) {
  if (std::ssize(head) >= body_) move_body((2 * std::ssize(head)) - body_);
  head.resize(static_cast<std::size_t>(body_) - 1, ' ');
  stream_.seekp(0) << head << '\n';
  flush();
}

void VcdFile::append(std::string_view text) {
  stream_.seekp(end_) << text;
  end_ += std::ssize(text);
  flush();
}

void VcdFile::move_body(std::streamoff distance) {
  std::string block(std::size_t{1} << 16U, '\0');
  for (std::streamoff from = end_; from > body_;) {
    const auto size = static_cast<std::streamsize>(std::min<std::streamoff>(std::ssize(block), from - body_));
    from -= size;
    stream_.seekg(from).read(block.data(), size);
    stream_.seekp(from + distance).write(block.data(), size);
  }
  body_ += distance;
  end_ += distance;
}

void VcdFile::flush() {
  if (!stream_.flush()) fail(name_ + ": cannot be written: " + system_cause() + ".");
}

}  // namespace takt::detail
