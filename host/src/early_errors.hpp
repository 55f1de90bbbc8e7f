#pragma once

namespace takt::host {

/// A game sets itself up in `main`, where nothing catches an `Error`. Until this is called, one ends the
/// program as any other mistake does: with its message, and the status 1.
void leave_early_errors() noexcept;

}  // namespace takt::host
