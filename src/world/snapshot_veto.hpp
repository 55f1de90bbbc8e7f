#pragma once

#include <atomic>

namespace takt::detail {

struct Runtime;

/// Called before each snapshot of any world, and refuses it by failing. Only a live `HeapGuard` sets one.
using SnapshotVeto = void (*)(const Runtime& runtime);
extern constinit std::atomic<SnapshotVeto> snapshot_veto;

}  // namespace takt::detail
