#pragma once

namespace takt::detail {

struct Runtime;

/// Called before each snapshot of any world, and refuses it by failing. Only a live `HeapGuard` sets one.
using SnapshotVeto = void (*)(const Runtime& runtime);
void set_snapshot_veto(SnapshotVeto veto) noexcept;

}  // namespace takt::detail
