#include "takt/detail/replay/runs.hpp"

#include <cassert>

#include "replay/input_codec.hpp"

namespace takt::detail {

auto Runs<Input>::block_of(std::int64_t frame) const noexcept -> std::vector<Block>::const_iterator {
  assert(!blocks_.empty() && blocks_.front().first <= frame);
  return std::prev(std::ranges::upper_bound(blocks_, frame, {}, &Block::first));
}

// NOLINTNEXTLINE(bugprone-exception-escape): with nobody to refuse to, an `Unpacker` does not throw
Runs<Input>::Found Runs<Input>::find(std::int64_t frame) const noexcept {
  if (frame >= open_first_) return {{open_}, open_first_};
  const Block& block = *block_of(frame);
  Unpacker unpack{std::span{bytes_}.subspan(block.offset)};
  for (Found run{.end = block.first};; ++run.place) {
    run.offset = bytes_.size() - unpack.rest().size();
    run.first = run.end;
    run.end += static_cast<std::int64_t>(unpack_run(unpack, run.last).length);
    assert(unpack.ok());
    if (frame < run.end) return run;
  }
}

void Runs<Input>::close(std::int64_t end) {
  if (open_first_ == open_end) return;
  LastRun last = in_block_ == 0 ? LastRun{} : packed_;
  Packer pack;
  pack_run(pack, last, open_, end - open_first_);
  if (in_block_ == 0) blocks_.push_back({open_first_, bytes_.size()});
  bytes_.insert(bytes_.end(), pack.bytes.begin(), pack.bytes.end());
  packed_ = last;
  in_block_ = (in_block_ + 1) % block_size;
  open_first_ = open_end;
}

void Runs<Input>::add(std::int64_t first, const Input& value) {
  if (open_first_ != open_end && value == open_) return;
  close(first);
  open_first_ = first;
  open_ = value;
}

// Whole blocks are copied as they are, so hours take less than a frame.
std::int64_t Runs<Input>::add_some(const Runs& other, std::int64_t first, std::int64_t last) {
  if (first < other.open_first_) {
    const auto from = other.block_of(first);
    const auto to = other.block_of(last);
    if (from->first == first && from < to) {
      close(first);
      for (auto each = from; each != to; ++each)
        blocks_.push_back({each->first, bytes_.size() + each->offset - from->offset});
      bytes_.insert(bytes_.end(), other.bytes_.data() + from->offset, other.bytes_.data() + to->offset);
      in_block_ = 0;
      return to->first;
    }
  }
  const Found run = other.find(first);
  add(first, run.last.input);
  return run.end;
}

void Runs<Input>::truncate(std::int64_t frame) noexcept {
  if (frame >= open_first_) return;
  if (blocks_.empty() || frame < blocks_.front().first) {
    *this = {};
    return;
  }
  const Found run = find(frame);
  if (run.place > 0) packed_ = find(run.first - 1).last;
  blocks_.erase(block_of(frame) + (run.place > 0 ? 1 : 0), blocks_.end());
  bytes_.erase(bytes_.begin() + static_cast<std::ptrdiff_t>(run.offset), bytes_.end());
  in_block_ = run.place;
  open_first_ = run.first;
  open_ = run.last.input;
}

}  // namespace takt::detail
