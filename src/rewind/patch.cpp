#include "rewind/patch.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <limits>

// A patch is a list of runs, lowest first: the distance from the last run's end, the length, and the bytes.
// The two numbers take seven bits a byte.

namespace takt::detail {
namespace {

using Place = std::uint64_t;

constexpr Place beyond_arena = Place{1} << 40U;
constexpr Place nowhere = std::numeric_limits<Place>::max();
constexpr std::size_t longest_number = 10;

// Most runs are a few bytes, for which a call of memcpy costs more than the copy.
void copy_run(std::byte* to, const std::byte* from, std::size_t size) noexcept {
  if (size >= 8 && size <= 16) {
    std::memcpy(to, from, 8);
    std::memcpy(to + size - 8, from + size - 8, 8);
  } else if (size == 4) {
    std::memcpy(to, from, 4);
  } else {
    std::memcpy(to, from, size);
  }
}

/// Goes through the extents of a shape, and then the state outside the arena.
class Pieces {
 public:
  explicit Pieces(Shape shape) noexcept : shape_(shape) { next(); }

  void next() noexcept {
    at_ += static_cast<std::size_t>(end - begin);
    if (index_ < shape_.extents.size()) {
      begin = shape_.extents[index_].offset;
      end = begin + shape_.extents[index_].size;
    } else if (at_ < shape_.size) {
      begin = beyond_arena;
      end = begin + (shape_.size - at_);
    } else {
      begin = end = nowhere;
    }
    ++index_;
  }

  /// Calls `visit(place, index in the snapshot's bytes, size)` for the parts of a range that the shape has.
  /// Ranges must come lowest first.
  template <class Visit>
  void within(Place from, Place to, Visit visit) {
    for (; begin < to; next()) {
      const Place first = std::max(from, begin);
      const Place last = std::min(to, end);
      if (first < last) visit(first, index_of(first), static_cast<std::size_t>(last - first));
      if (end >= to) return;
    }
  }

  [[nodiscard]] std::size_t index_of(Place place) const noexcept {
    return at_ + static_cast<std::size_t>(place - begin);
  }

  Place begin = 0;
  Place end = 0;

 private:
  Shape shape_;
  std::size_t index_ = 0;
  std::size_t at_ = 0;
};

class RunReader {
 public:
  explicit RunReader(Patch patch) noexcept : in_(patch.data()), stop_(in_ + patch.size()) { next(); }

  void next() noexcept {
    if (in_ == stop_) {
      begin = end = nowhere;
      return;
    }
    begin = end + number();
    end = begin + number();
    in_ += end - begin;
  }

  [[nodiscard]] const std::byte* bytes_at(Place place) const noexcept { return in_ - (end - place); }

  Place begin = 0;
  Place end = 0;

 private:
  Place number() noexcept {
    Place value = 0;
    for (unsigned shift = 0;; shift += 7) {
      const auto byte = std::to_integer<Place>(*in_++);
      value |= (byte & 127U) << shift;
      if (byte < 128) return value;
    }
  }

  const std::byte* in_;
  const std::byte* stop_;
};

/// Joins runs that touch.
class RunWriter {
 public:
  RunWriter(std::vector<std::byte>& buffer, std::size_t limit) {
    const std::size_t room = limit + (4 * longest_number);
    if (buffer.size() < room || buffer.size() / 8 > room) buffer = std::vector<std::byte>(room + (room / 8));
    start_ = out_ = buffer.data();
    limit_ = start_ + limit;
  }

  void add(Place place, const std::byte* bytes, std::size_t size) noexcept {
    if (size > room()) full = true;
    if (full) return;
    if (!run_ || place != end_) {
      close_run();
      out_ = put(out_, place - end_);
      run_ = ++out_;  // after one byte for the length, which is enough for most
    }
    copy_run(out_, bytes, size);
    out_ += size;
    end_ = place + size;
  }

  [[nodiscard]] std::size_t room() const noexcept {
    return out_ < limit_ ? static_cast<std::size_t>(limit_ - out_) : 0;
  }

  std::size_t finish() noexcept {
    close_run();
    if (out_ > limit_) full = true;
    return static_cast<std::size_t>(out_ - start_);
  }

  bool full = false;

 private:
  static std::byte* put(std::byte* out, Place value) noexcept {
    for (; value >= 128; value >>= 7U) *out++ = static_cast<std::byte>((value & 127U) | 128U);
    *out = static_cast<std::byte>(value);
    return out + 1;
  }

  void close_run() noexcept {
    if (!run_) return;
    const auto length = static_cast<std::size_t>(out_ - run_);
    std::size_t more = 0;
    for (std::size_t rest = length; rest >= 128; rest >>= 7U) ++more;
    if (more > 0) std::memmove(run_ + more, run_, length);
    put(run_ - 1, length);
    out_ += more;
  }

  std::byte* start_;
  std::byte* out_;
  std::byte* limit_;
  std::byte* run_ = nullptr;  // the bytes of the last run
  Place end_ = 0;
};

template <class Word>
Word difference(const std::byte* a, const std::byte* b) noexcept {
  Word left;
  Word right;
  std::memcpy(&left, a, sizeof left);
  std::memcpy(&right, b, sizeof right);
  return left ^ right;
}

// It looks at eight bytes at a time, and trims each run to four.
void add_changes(RunWriter& out, Place place, const std::byte* before, const std::byte* after,
                 std::size_t size) noexcept {
  const auto wide = [&](std::size_t at) { return difference<std::uint64_t>(before + at, after + at); };
  const auto narrow = [&](std::size_t at) { return difference<std::uint32_t>(before + at, after + at); };
  const std::size_t words = size - (size % 8);
  for (std::size_t at = 0; at < words && !out.full;) {
    while (at + 32 <= words && (wide(at) | wide(at + 8) | wide(at + 16) | wide(at + 24)) == 0) at += 32;
    while (at < words && wide(at) == 0) at += 8;
    if (at == words) break;
    const std::size_t first = narrow(at) == 0 ? at + 4 : at;
    const std::size_t stop = std::min(words, at + out.room() + 16);
    while (at < stop && wide(at) != 0) at += 8;
    out.add(place + first, after + first, (narrow(at - 4) == 0 ? at - 4 : at) - first);
  }
  if (!std::equal(before + words, before + size, after + words))
    out.add(place + words, after + words, size - words);
}

}  // namespace

bool Patcher::compare(Image before, Image after, std::size_t limit) {
  RunWriter out{buffer_, limit};
  Pieces old{before.shape};
  for (Pieces piece{after.shape}; piece.begin != nowhere && !out.full; piece.next()) {
    Place done = piece.begin;
    const auto add_new_until = [&](Place end) {
      if (done < end) out.add(done, after.bytes + piece.index_of(done), static_cast<std::size_t>(end - done));
    };
    old.within(piece.begin, piece.end, [&](Place place, std::size_t at, std::size_t size) {
      add_new_until(place);
      add_changes(out, place, before.bytes + at, after.bytes + piece.index_of(place), size);
      done = place + size;
    });
    add_new_until(piece.end);
  }
  size_ = out.finish();
  return !out.full;
}

bool Patcher::join(Patch earlier, Patch later, Shape shape, std::size_t limit) {
  RunWriter out{buffer_, limit};
  Pieces pieces{shape};
  RunReader old{earlier};
  Place done = 0;
  for (RunReader run{later};; run.next()) {
    for (; old.begin < run.begin; old.next()) {
      const Place from = std::max(old.begin, done);
      const Place to = std::min(old.end, run.begin);
      if (from < to) {
        pieces.within(from, to, [&](Place place, std::size_t /*at*/, std::size_t size) {
          out.add(place, old.bytes_at(place), size);
        });
      }
      if (old.end > run.begin) break;
    }
    if (run.begin == nowhere) break;
    out.add(run.begin, run.bytes_at(run.begin), static_cast<std::size_t>(run.end - run.begin));
    done = run.end;
  }
  size_ = out.finish();
  return !out.full;
}

void copy_shared_places(Image from, Shape shape, std::byte* bytes) noexcept {
  Pieces pieces{shape};
  for (Pieces piece{from.shape}; piece.begin != nowhere; piece.next()) {
    pieces.within(piece.begin, piece.end, [&](Place place, std::size_t at, std::size_t size) {
      std::memcpy(bytes + at, from.bytes + piece.index_of(place), size);
    });
  }
}

void apply_patch(Patch patch, Shape shape, std::byte* bytes) noexcept {
  Pieces pieces{shape};
  for (RunReader run{patch}; run.begin != nowhere; run.next()) {
    pieces.within(run.begin, run.end, [&](Place place, std::size_t at, std::size_t size) {
      copy_run(bytes + at, run.bytes_at(place), size);
    });
  }
}

}  // namespace takt::detail
