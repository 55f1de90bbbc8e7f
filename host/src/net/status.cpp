#include "net/status.hpp"

#include <utility>
#include <vector>

#include "platform/browser.hpp"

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

}  // namespace

Notice with_way_out(const std::string& text, bool hides_game) {
  return {.text = text + "\nEsc leaves", .hides_game = hides_game, .takes_keys = true};
}

void NetworkStatus::invite(std::string heading, bool with_code) {
  heading_ = std::move(heading);
  with_code_ = with_code;
}

void NetworkStatus::announce(std::string news) {
  news_ = std::move(news);
  since_news_ = {};
}

void NetworkStatus::follow(const net::Session& session, Seconds elapsed) {
  since_news_ += elapsed;
  if (session.started() && !session.catching_up() && !std::exchange(welcomed_, true))
    announce(session.seat() ? "You are player " + std::to_string(*session.seat() + 1) : "You are watching");
  held_up_ = session.started() && !session.awaited_seats().empty() ? held_up_ + elapsed : Seconds{};
  behind_ = session.catching_up() ? behind_ + elapsed : Seconds{};
  seat_wanted_ = session.kept_seat_wanted() ? seat_wanted_ + elapsed : Seconds{};
  notice_ = choose(session);
}

Notice NetworkStatus::lobby(const net::Session& session, const std::string& news) const {
  std::string text = heading_ + "\n\n";
  std::size_t present = 0;
  for (std::size_t seat = 0; const std::optional<std::string>& name : session.players()) {
    if (name)
      text += "Player " + std::to_string(seat + 1) + (name->empty() ? "" : ": " + *name) +
              (seat == session.seat() ? " (you)\n" : "\n");
    present += name ? 1U : 0U;
    ++seat;
  }
  const std::vector<std::size_t> awaited = session.awaited_seats();
  if (present > 0) text += awaited.empty() ? "All are here" : waiting_for(awaited);
  text += '\n' + news;
  if (present > 1 && session.seat() == 0U) text += "\nEnter starts";
  Notice notice = with_way_out(text, true);
  notice.shows_code = with_code_;
  return notice;
}

Notice NetworkStatus::choose(const net::Session& session) const {
  if (session.ending()) return session.started() ? Notice{} : notice_;
  const std::string news = since_news_ < reading_time ? news_ : "";
  if (!session.started()) return lobby(session, news);
  if (session.catching_up() && (!welcomed_ || behind_ > stall_before_escape))
    return with_way_out("Catching up with the game\n", true);
  if (session.kept_seat_wanted() && seat_wanted_ < 4 * reading_time)
    return {.text = std::string{"A newcomer would like the seat of a player who is gone."} +
                    (browser::present ? "" : " F2 frees it.")};
  const std::vector<std::size_t> awaited = session.awaited_seats();
  if (awaited.empty()) return {.text = news};
  return held_up_ < stall_before_escape ? Notice{.text = waiting_for(awaited)}
                                        : with_way_out(waiting_for(awaited), false);
}

}  // namespace takt::host
