#pragma once

// Views of a world, observers, waveforms and traces, with the core.

#include "takt/inspect.hpp"
#include "takt/observer.hpp"
#include "takt/takt.hpp"
#include "takt/trace.hpp"
#include "takt/waveform.hpp"
