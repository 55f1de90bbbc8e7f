#include <algorithm>
#include <utility>

#include "base/exceptions.hpp"
#include "net/participant.hpp"
#include "scenes/builder.hpp"
#include "scenes/save_protocol.hpp"
#include "takt/detail/base/text.hpp"
#include "takt/detail/scenes/together_protocol.hpp"
#include "takt/simulation.hpp"

namespace takt::detail::netplay {
namespace {

/// One who is further behind than this hurries, unheard.
constexpr std::int64_t turns_that_count_as_live = 30;
/// A spectator keeps these in hand, so that a late packet does not show.
constexpr std::int64_t spectators_reserve = 6;
/// Input beyond this is left unread, and in the end unacknowledged, until the game has come nearer.
constexpr std::int64_t most_turns_read_ahead = 4096;

std::string difference_in_constants(const std::vector<ConstantId>& theirs,
                                    const std::vector<ConstantId>& ours) {
  const auto [their, our] = std::ranges::mismatch(theirs, ours);
  if (their == theirs.end() && our == ours.end()) return {};
  if (their == theirs.end() || (our != ours.end() && our->name < their->name))
    return "The listener lacks the constant data " + in_quotes(our->name) + ".";
  return "The constant data " + in_quotes(their->name) +
         (our != ours.end() && our->name == their->name ? " differs from the listener's."
                                                        : " is the listener's alone.");
}

// Empty if the two can play together.
std::string difference_in_games(const Offer& theirs, const Offer& ours) {
  using std::to_string;
  if (theirs.game != ours.game)
    return "The listener plays " + in_quotes(theirs.game) + ", and this is " + in_quotes(ours.game) + ".";
  if (theirs.version != ours.version) {
    return "The listener has version " + to_string(theirs.version) + " of the game, and this is version " +
           to_string(ours.version) + ".";
  }
  if (theirs.frames_per_second != ours.frames_per_second) {
    return "The listener's game has " + to_string(theirs.frames_per_second) +
           " frames a second, and this has " + to_string(ours.frames_per_second) + ".";
  }
  if (theirs.rules != ours.rules) return "The listener's world has other WorldOptions::rules.";
  return difference_in_constants(theirs.constants, ours.constants);
}

class JoiningSide final : public Participant {
 public:
  JoiningSide(net::Link& link, net::Session::Start start, net::Handlers handlers, const net::Options& options)
      : Participant(link, std::move(handlers), options), start_(std::move(start)) {
    if (!start_) fail("net::Session::join needs a function that makes the simulation.");
  }

  [[nodiscard]] std::vector<std::size_t> awaited_seats() const override {
    if (ending_) return {};
    if (!predictor_ || listener_->silent()) return {0};  // the others' input comes by way of the listener
    return started_ ? late_seats() : empty_seats();
  }

  [[nodiscard]] bool catching_up() const noexcept override {
    if (!started_) return false;
    return seat_ ? first_turn_ > 1 && predictor_->confirmed_turn() < first_turn_
                 : backlog() > turns_that_count_as_live;
  }

 private:
  [[nodiscard]] bool seated() const noexcept override {
    return seat_ && table_->last(*seat_) + 1 >= first_turn_;
  }
  [[nodiscard]] std::int64_t final_turn() const noexcept override {
    return std::min(table_->complete(), listeners_turn_);
  }
  [[nodiscard]] std::int64_t backlog() const noexcept { return listeners_turn_ - predictor_->turn(); }
  [[nodiscard]] bool hurrying() const noexcept override {
    if (listener_->parting()) return true;
    return backlog() > (seat_ && predictor_->turn() < first_turn_ - 1 ? 0 : turns_that_count_as_live);
  }
  [[nodiscard]] double speed() const noexcept override {
    if (seat_) return seated() ? fair_speed(listener_->imbalance()) : 1;
    return std::clamp(1 + (static_cast<double>(backlog() - spectators_reserve) / 100), 0.9, 1.25);
  }

  void give(const SeatInput& turn) override {
    table_->add(*seat_, turn);
    listener_->write(table_->encode(*seat_, table_->last(*seat_)));
  }

  void handle(const net::LinkEvent& event) override {
    if (event.kind == net::LinkEvent::Kind::connected && !listener_) listener_.emplace(endpoint_, event.peer);
    if (event.kind == net::LinkEvent::Kind::disconnected) {
      listener_left_ = listener_left_ || event.code == NetCode::inviter_left;
      listener_ ? listener_->lose(event.cause)
                : end(event.code == NetCode::none ? NetCode::no_answer : event.code, event.cause);
    }
    if (event.kind != net::LinkEvent::Kind::packet || !listener_) return;
    if (const auto header = listener_->receive(event.bytes)) {
      listeners_turn_ = std::max(listeners_turn_, header->complete);
      comparison_.note(*header);
    }
  }

  void read() override {
    while (listener_ && (ending_ || !far_ahead())) {
      const std::optional<Message> message = listener_->read();
      if (!message) break;
      if (std::visit([&](const auto& each) { return take(each); }, *message)) continue;
      if (predictor_ && comparison_.take(*message, ledger_, *listener_)) continue;
      if (!ending_) listener_->lose("It has sent what no game sends.");
      break;
    }
  }

  [[nodiscard]] bool far_ahead() const noexcept {
    for (std::size_t seat = 0; table_ && seat < table_->players(); ++seat)
      if (table_->last(seat) - predictor_->turn() > most_turns_read_ahead) return true;
    return false;
  }

  // Each gives false for a message that the listener may not send now.
  bool take(const auto& /*message*/) { return false; }

  bool take(const Offer& offer) {
    if (simulation_ || ending_) return false;
    if (offer.protocol != protocol_version) {
      end(NetCode::other_version,
          "The listener is built with a version of Takt that this one cannot play with.");
      return true;
    }
    if (offer.players < 2 || offer.players > Input::seat_count) return false;
    Simulation& simulation = start_(offer.seed);
    take_fresh(simulation);
    if (simulation.world().seed() != offer.seed)
      fail("The simulation for net::Session::join has another seed. Make it with the one that is passed in.");
    // As it would arrive, since the reader may change names.
    const Offer ours = std::get<Offer>(*read_message(message_bytes(offer_of(simulation))).message);
    if (const std::string difference = difference_in_games(offer, ours); !difference.empty()) {
      end(offer.game == ours.game ? NetCode::other_version : NetCode::other_game, difference);
      return true;
    }
    players_ = offer.players;
    SaveProtocol::builder_of(simulation).joined = true;
    listener_->write(
        Hello{options_.spectate, *options_.last_frame, options_.identity, fit_to_show(options_.name)});
    return true;
  }

  bool take(const Welcome& welcome) {
    if (predictor_ || ending_ || welcome.seat >= players_ || (welcome.seat == 0) != options_.spectate ||
        welcome.entrance.turn < 0)
      return false;
    attempt([&] { enter(players_, welcome.entrance); },
            [&] { end(NetCode::cannot_start, message_of(std::current_exception())); });
    if (ending_) return true;
    take_seat(options_.spectate ? std::nullopt : std::optional<std::size_t>{welcome.seat});
    comparison_ = Comparison{predictor_->frame()};
    return true;
  }

  bool take(const Roster& roster) {
    if (roster.names.size() != players_) return false;
    roster_ = roster;
    for (std::optional<std::string>& name : roster_.names)
      if (name) name = fit_to_show(*name);
    return true;
  }

  bool take(const Begin& begin) {
    if (!predictor_ || seated()) return false;
    started_ = true;
    awaits_begin_ = false;
    first_turn_ = begin.first_turn;
    predictor_->end_on(begin.last_frame);
    return true;
  }

  bool take(const Unseat& unseat) {
    if (!started_ || !seat_ || first_turn_ == no_last_frame || unseat.turn < first_turn_ - 1 ||
        unseat.turn < predictor_->confirmed_turn())
      return false;
    table_->drop_after(*seat_, unseat.turn);
    first_turn_ = no_last_frame;
    ready_ = false;
    awaits_begin_ = true;
    listener_->write(unseat);
    return true;
  }

  // A network game has no news of save slots or of a lobby.
  bool take(const Results& results) {
    const auto is_news = [](const Delivery& each) {
      return each.ticket == SaveProtocol::ticket ||
             (each.ticket == TogetherProtocol::ticket && each != TogetherProtocol::sharing());
    };
    if (!started_ || std::ranges::any_of(results.deliveries, is_news)) return false;
    results_ = results.deliveries;
    return true;
  }

  bool take(const Entry& entry) {
    if (!started_ || entry.seat >= table_->players() || (entry.seat == seat_ && seated())) return false;
    const std::optional<SeatInput> turn = table_->decode(entry);
    if (turn && !ending_) table_->add(entry.seat, *turn, entry.seat == 0 ? results_ : Deliveries{});
    results_.clear();
    return turn || ending_;
  }

  bool take(const Stop& stop) {
    if (predictor_) end_if_different(comparison_, *listener_, name_of_seat(0));
    if (stop.code == NetCode::desync) {
      end(stop.code, {},
          Divergence{"The listener has stopped the game, and says: " + stop.cause, stop.frame, stop.frame});
    } else if (stop.code != NetCode::finished && stop.code != NetCode::left) {
      end(stop.code == NetCode::full ? stop.code : NetCode::refused,
          "The listener refuses this game. " + stop.cause);
    }
    listener_left_ = true;
    return true;
  }

  // The listener's last frames may hold the fault that made it leave, so all that has come runs here too.
  [[nodiscard]] bool following_listener_out() {
    if (ending_ || !listener_->parting()) return false;
    return std::exchange(reached_before_, ledger_.last_frame()) != ledger_.last_frame();
  }

  void write(bool due) override {
    if (!listener_) {
      if (endpoint_.now >= options_.timeout)
        end(NetCode::lost, "The listener has not answered for " + in_seconds(options_.timeout) + ".");
      closed_ = ending_.has_value();
      return;
    }
    if (predictor_) review(due);
    if (following_listener_out()) return listener_->send(header(), due, true);
    if (listener_left_) end(NetCode::inviter_left);
    if (const auto cause = listener_->lost()) end(NetCode::lost, "The listener is out of reach. " + *cause);
    const bool comparing = ending_ && ending_->code == NetCode::finished && !comparison_.settled(ledger_);
    if (ending_ && !comparing) listener_->part(last_word());
    listener_->send(header(), due, !options_.paced || !started_);
    closed_ = listener_->try_close();
  }

  void review(bool due) {
    comparison_.check(ledger_, *listener_);
    end_if_different(comparison_, *listener_, name_of_seat(0));
    ledger_.forget(comparison_.agreed());
    ledger_.forget_chains(comparison_.agreed() - frames_of_chains_kept);
    table_->forget_before(predictor_->confirmed_turn());
    endpoint_.statistics.round_trip = listener_->round_trip();
    if (due && seated()) listener_->note_lead(predictor_->turn() - table_->last(0));
    if (seat_ && !awaits_begin_ && backlog() <= turns_that_count_as_live && !std::exchange(ready_, true))
      listener_->write(Ready{});
  }

  net::Session::Start start_;
  std::optional<Connection> listener_;
  Comparison comparison_;
  std::size_t players_ = 0;  // once the two games have proved alike
  bool ready_ = false;
  bool awaits_begin_ = false;
  std::int64_t first_turn_ = no_last_frame;
  std::int64_t listeners_turn_ = 0;  // up to which it has all input
  std::vector<Delivery> results_;
  bool listener_left_ = false;
  std::int64_t reached_before_ = -1;
};

}  // namespace

std::unique_ptr<Participant> make_joiner(net::Link& link, net::Session::Start start, net::Handlers handlers,
                                         const net::Options& options) {
  return std::make_unique<JoiningSide>(link, std::move(start), std::move(handlers), options);
}

}  // namespace takt::detail::netplay
