#pragma once

namespace takt::detail {

struct Runtime;

/// Tests what `takt::always` declared, and leaves each newly broken condition in `Runtime::failures`.
void check_conditions(Runtime& runtime);

}  // namespace takt::detail
