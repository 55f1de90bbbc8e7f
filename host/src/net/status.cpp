#include "net/status.hpp"

#include <utility>
#include <vector>

namespace takt::host {
namespace {

constexpr Seconds reading_time{4};
// Escape is also many games' pause key, and a short stall must not turn it into the way out.
constexpr Seconds stall_before_escape{2};

std::string waiting_for(const std::vector<std::size_t>& seats) {
  std::string text = seats.size() == 1 ? "Waiting for player " : "Waiting for players ";
  for (const std::size_t seat : seats) {
    if (seat != seats.front()) text += seat == seats.back() ? " and " : ", ";
    text += std::to_string(seat + 1);
  }
  return text;
}

Notice with_way_out(const std::string& text, bool hides_game) {
  return {.text = text + "\nEsc quits", .hides_game = hides_game, .escape_quits = true};
}

}  // namespace

void NetworkStatus::announce(std::string news) {
  news_ = std::move(news);
  since_news_ = {};
}

void NetworkStatus::follow(const net::Session& session, Seconds elapsed) {
  since_news_ += elapsed;
  if (session.started() && !session.catching_up() && !std::exchange(welcomed_, true))
    announce(session.seat() ? "You are player " + std::to_string(*session.seat() + 1) : "You are watching");
  held_up_ = session.started() && !session.awaited_seats().empty() ? held_up_ + elapsed : Seconds{};
  if (session.ending()) since_end_ += elapsed;
  notice_ = choose(session);
}

bool NetworkStatus::ending_read() const noexcept { return since_end_ >= reading_time; }

Notice NetworkStatus::choose(const net::Session& session) const {
  if (const auto& ending = session.ending()) {
    if (ending->kind == net::Ending::Kind::finished) return {};
    return with_way_out(ending->message, !session.started());
  }
  const std::string news = since_news_ < reading_time ? news_ : "";
  const std::vector<std::size_t> awaited = session.awaited_seats();
  if (!session.started()) {
    return with_way_out(invitation_ + (awaited.empty() ? "" : "\n\n" + waiting_for(awaited)) + '\n' + news,
                        true);
  }
  if (session.catching_up()) return with_way_out("Catching up with the game\n", true);
  if (awaited.empty()) return {.text = news};
  return held_up_ < stall_before_escape ? Notice{.text = waiting_for(awaited)}
                                        : with_way_out(waiting_for(awaited), false);
}

}  // namespace takt::host
