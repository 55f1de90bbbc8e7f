#pragma once

#include <string>

namespace takt::detail {

struct Runtime;

/// Asked before each snapshot of any world, and refuses it by giving a cause. Only a `HeapGuard` sets one.
using SnapshotVeto = std::string (*)(Runtime& runtime);
[[gnu::visibility("default")]] void set_snapshot_veto(SnapshotVeto veto) noexcept;

}  // namespace takt::detail
