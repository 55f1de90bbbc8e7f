#pragma once

// The core: worlds, tasks, waits, signals, scopes and containers.
//
// The comments in Takt's headers use these terms, which docs/frame.md and docs/ownership.md explain. A
// world's *arena* is the memory that holds its state, and that a snapshot copies. An object is *in the world*
// if it is stored there. A task's *turn* is all that it does in one frame. A *lap* is one frame's length,
// counted from the end of one phase to the end of the same phase in the next frame. "Is an `Error`" means
// that the call throws `takt::Error`.

#include "takt/always.hpp"
#include "takt/combinators.hpp"
#include "takt/constant.hpp"
#include "takt/containers.hpp"
#include "takt/defer.hpp"
#include "takt/deque.hpp"
#include "takt/digest.hpp"
#include "takt/error.hpp"
#include "takt/events.hpp"
#include "takt/function.hpp"
#include "takt/log.hpp"
#include "takt/map.hpp"
#include "takt/phase.hpp"
#include "takt/pool.hpp"
#include "takt/pulse.hpp"
#include "takt/queue.hpp"
#include "takt/random.hpp"
#include "takt/rules.hpp"
#include "takt/scope.hpp"
#include "takt/signal.hpp"
#include "takt/snapshot.hpp"
#include "takt/sum.hpp"
#include "takt/task.hpp"
#include "takt/task_handle.hpp"
#include "takt/task_options.hpp"
#include "takt/time.hpp"
#include "takt/unique_ptr.hpp"
#include "takt/unordered_map.hpp"
#include "takt/version.hpp"
#include "takt/waits.hpp"
#include "takt/watch.hpp"
#include "takt/world.hpp"
