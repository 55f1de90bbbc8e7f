#pragma once

// The gameplay toolkit, with the core vocabulary.

#include "takt/actors.hpp"
#include "takt/ease.hpp"
#include "takt/exclusive.hpp"
#include "takt/skip.hpp"
#include "takt/takt.hpp"
#include "takt/tween.hpp"
