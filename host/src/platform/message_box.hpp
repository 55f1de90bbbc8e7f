#pragma once

#include <string>
#include <string_view>

namespace takt::host {

/// `report` in lines that fit a screen, and not too many. Its last line, which names the replay, is kept.
std::string fitted_to_box(std::string_view report);

/// Tells a player, who has no terminal, why the game has stopped, and waits for the click.
void show_message_box(const std::string& title, std::string_view report);

}  // namespace takt::host
