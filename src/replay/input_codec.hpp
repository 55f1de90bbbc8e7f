#pragma once

#include <cstdint>

#include "base/packing.hpp"
#include "takt/detail/replay/runs.hpp"

// An input as its difference from another: the one form that it has in files, in memory and in packets.
// docs/replay-format.md describes it under "Runs".

namespace takt::detail {

/// A bit for each of the fields that change often and differ, and one more if any other does.
[[gnu::visibility("default")]] [[nodiscard]] std::uint64_t mask_of_changes(const Input& before,
                                                                           const Input& after) noexcept;
[[gnu::visibility("default")]] void pack_changes(Packer& pack, std::uint64_t mask, const Input& before,
                                                 const Input& after);
/// Gives the number of a field that only a later Takt knows, or 0.
[[gnu::visibility("default")]] std::uint64_t unpack_changes(Unpacker& unpack, std::uint64_t mask,
                                                            Input& input);

/// These two move `last` on to the run.
void pack_run(Packer& pack, LastRun& last, const Input& input, std::int64_t length);

struct UnpackedRun {
  std::uint64_t length = 0;
  std::uint64_t newer_field = 0;
};
UnpackedRun unpack_run(Unpacker& unpack, LastRun& last, bool first_format = false);

}  // namespace takt::detail
