#include "takt/combinators.hpp"
#include "takt/kit/screens.hpp"

namespace takt::kit {
namespace {

Text note_for(const Lobby& lobby) {
  switch (lobby.stage) {
    case Lobby::Stage::wants_link: return "Paste a friend's link.";
    case Lobby::Stage::inviting:
      return "Send the link, or let a friend scan this code. To join a friend, paste their link.";
    case Lobby::Stage::joined: return "You are in. Your friend starts the game.";
    default: return "Connecting…";
  }
}

void show_lobby(const Lobby& lobby, std::size_t seats, Menu& menu) {
  const bool invites = lobby.stage == Lobby::Stage::inviting;
  menu.note = note_for(lobby);
  menu.rows = {{"Copy the link", {}, invites || lobby.stage == Lobby::Stage::joined},
               {"Start", {}, invites && lobby.count() > 1},
               {"Back"}};
  for (std::size_t seat = 0; seat < lobby.players.size(); ++seat) {
    const Lobby::Player& player = lobby.players[seat];
    if (!player.present && seat >= seats) continue;
    const Text name = player.name.empty() ? "here" : Text::verbatim(player.name);
    menu.rows.push_back({Text{"Player {0}", seat + 1}, player.present ? name : "free", false});
  }
}

Task<> obey(Ui& ui, Who who, Together& together, std::size_t seats) {
  Menu menu{.title = "Play with friends", .shows_invitation = true};
  const auto refresh = [&] { show_lobby(together.lobby(), seats, menu); };
  for (;;) {
    const std::optional<std::size_t> row = co_await ui.choose(who, menu, refresh);
    if (!row || *row == 2) co_return;
    *row == 0 ? together.copy_link() : together.start();
  }
}

}  // namespace

Task<NetCode> lobby_menu(Ui& ui, Who who, Together& together, Inviting inviting) {
  const std::size_t seats = inviting.seats;
  inviting.own_lobby = true;
  const auto end = co_await any(together.invite(std::move(inviting)), obey(ui, who, together, seats));
  const NetCode code = end.index() == 0 ? std::get<0>(end) : NetCode::left;
  if (code > NetCode::left) co_await ui.say(who, {}, words_for(code));
  co_return code;
}

}  // namespace takt::kit
