#pragma once

// Histories, rollback, replays and the check, with the core.

#include "takt/check.hpp"
#include "takt/divergence.hpp"
#include "takt/heap_guard.hpp"
#include "takt/history.hpp"
#include "takt/input_log.hpp"
#include "takt/reconciler.hpp"
#include "takt/replay.hpp"
#include "takt/rollback.hpp"
#include "takt/session.hpp"
#include "takt/stepper.hpp"
#include "takt/takt.hpp"
