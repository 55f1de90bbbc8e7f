#pragma once

#include <memory>

#include "takt/executor.hpp"

namespace takt {

/// An executor on oneTBB that uses at most `threads` threads, the stepping one included. 0 means one for
/// each core. Below 0 or above 256 is an `Error`. Link the target takt::tbb.
[[nodiscard]] std::unique_ptr<Executor> make_tbb_executor(int threads = 0);

}  // namespace takt
