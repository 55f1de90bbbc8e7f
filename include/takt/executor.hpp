#pragma once

#include <cstddef>

namespace takt {

/// Lends threads to a world; see `WorldOptions::executor`. Implement it to use an engine's own job system,
/// or take the one in <takt/tbb.hpp>. No result depends on how it shares the work out.
class Executor {
 public:
  /// Numbered pieces of work that do not depend on each other.
  class Jobs {
   public:
    virtual void run(std::size_t index) const noexcept = 0;

   protected:
    ~Jobs() = default;
  };

  Executor() = default;
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  virtual ~Executor() = default;

  /// Calls `jobs.run(i)` once for each `i` below `count`, in any order and on any threads, this one
  /// included. Returns when all have ended and their writes are visible to this thread.
  /// Worlds that share an executor may call it from several threads at once.
  virtual void run(std::size_t count, const Jobs& jobs) = 0;
};

}  // namespace takt
