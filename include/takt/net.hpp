#pragma once

// Network play with rollback, over any link. Link to takt::net.

#include "takt/net/link.hpp"
#include "takt/net/session.hpp"
#include "takt/net/simulated_network.hpp"
#include "takt/net/statistics.hpp"
