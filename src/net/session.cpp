#include "takt/net/session.hpp"

#include <utility>

#include "net/participant.hpp"
#include "takt/simulation.hpp"

namespace takt::net {

Session::Session(std::unique_ptr<detail::netplay::Participant> participant) noexcept
    : participant_(std::move(participant)) {}
Session::Session(Session&&) noexcept = default;
Session& Session::operator=(Session&&) noexcept = default;
Session::~Session() = default;

Session Session::listen(Link& link, Simulation& simulation, Handlers handlers, const Options& options) {
  return Session{detail::netplay::make_listener(link, simulation, std::move(handlers), options)};
}

Session Session::join(Link& link, Start start, Handlers handlers, const Options& options) {
  return Session{detail::netplay::make_joiner(link, std::move(start), std::move(handlers), options)};
}

Pace Session::update(Seconds elapsed) { return participant_->update(elapsed); }
bool Session::start() { return participant_->start(); }
void Session::free_seats() { participant_->free_seats(); }
void Session::leave() { participant_->leave(); }

const std::optional<Ending>& Session::ending() const noexcept { return participant_->ending_; }
bool Session::closed() const noexcept { return participant_->closed_; }
std::optional<std::size_t> Session::seat() const noexcept { return participant_->seat_; }
bool Session::started() const noexcept { return participant_->started_; }
std::vector<std::size_t> Session::awaited_seats() const { return participant_->awaited_seats(); }
bool Session::kept_seat_wanted() const noexcept { return participant_->kept_seat_wanted_; }
bool Session::catching_up() const noexcept { return participant_->catching_up(); }
const Statistics& Session::statistics() const noexcept { return participant_->endpoint_.statistics; }

std::array<std::optional<std::string>, Input::seat_count> Session::players() const {
  std::array<std::optional<std::string>, Input::seat_count> names;
  for (std::size_t seat = 0; const auto& player : participant_->roster_.names) names.at(seat++) = player;
  return names;
}

std::int64_t Session::confirmed_frame() const noexcept {
  return participant_->predictor_ ? participant_->predictor_->confirmed_frame() : 0;
}

std::vector<SeatRequest> Session::requests() const { return participant_->requests(); }

void Session::at_confirmed_frame(const std::function<void()>& visit) {
  participant_->at_confirmed_frame(visit);
}

Replay Session::recording() const {
  if (!participant_->simulation_) detail::fail("This session has no recording, as it has not joined a game.");
  return participant_->recorder_ ? participant_->recorder_->replay()
                                 : Replay{detail::header_of(*participant_->simulation_)};
}

}  // namespace takt::net
