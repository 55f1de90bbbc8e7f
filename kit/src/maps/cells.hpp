#pragma once

#include <span>

#include "files/document.hpp"

namespace takt::kit {

/// Fills `cells` from a layer's or a chunk's data, which must hold exactly that many. `format` is the node
/// that names the encoding and the compression.
void read_cells(const Node& format, const Node& holder, std::span<Gid> cells);

}  // namespace takt::kit
