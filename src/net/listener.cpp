#include <algorithm>
#include <cassert>
#include <deque>
#include <utility>

#include "net/guests.hpp"
#include "net/participant.hpp"
#include "scenes/builder.hpp"
#include "scenes/save_protocol.hpp"
#include "takt/detail/scenes/together_protocol.hpp"
#include "takt/simulation.hpp"

namespace takt::detail::netplay {
namespace {

/// The most that an inbox may deliver in one frame. The game stands while that is on its way.
constexpr std::size_t network_result_limit = std::size_t{1} << 20U;
/// Room for those who have yet to say what they want, or are being refused.
constexpr std::size_t most_strangers = 16;
constexpr std::int64_t most_turns_to_take_a_seat = 30;

class ListeningSide final : public Participant {
 public:
  ListeningSide(net::Link& link, Simulation& simulation, net::Handlers handlers, const net::Options& options)
      : Participant(link, std::move(handlers), options),
        offer_(offer_of(simulation)),
        name_(fit_to_show(options.name)) {
    take_fresh(simulation);
    if (options_.start) {
      if (!fits_in_welcome(*options_.start))
        fail("A shared game can start from a checkpoint of " + std::to_string(net::Options::start_limit) +
             " bytes, and this one takes " + std::to_string(options_.start->value.size()) + ".");
      entrance_.checkpoint =
          SaveProtocol::builder_of(simulation).for_sharing(*std::exchange(options_.start, {}));
    } else {
      results_.push_back(TogetherProtocol::sharing());
    }
    enter(options.players, entrance_);
    offer_.players = static_cast<std::uint8_t>(options.players);
    take_seat(0);
    roster_ = guests_.roster(options.players, name_, nullptr);
  }

  [[nodiscard]] std::vector<std::size_t> awaited_seats() const override {
    return started_ || ending_ ? late_seats() : empty_seats();
  }
  [[nodiscard]] bool catching_up() const noexcept override { return false; }

  // The first frame waits until the word has reached the players, so that all begin together.
  bool start() override {
    if (started_ || ending_) return started_;
    start_asked_ = guests_.count_at(Stage::ready) == 0 && guests_.count_at(Stage::catching_up) > 0;
    if (guests_.count_at(Stage::ready) == 0) return start_asked_;
    started_ = true;
    for (const auto& [peer, guest] : guests_) {
      if (guest.stage != Stage::ready) continue;
      options_.last_frame = std::min(*options_.last_frame, guest.hello->last_frame);
      first_frame_due_ = std::max(first_frame_due_, endpoint_.now + (guest.connection.round_trip() / 2));
    }
    predictor_->end_on(*options_.last_frame);
    for (auto& [peer, guest] : guests_) {
      if (guest.stage == Stage::ready) {
        seat_from(guest, 1);
      } else if (guest.admitted()) {
        guest.connection.write(Begin{no_last_frame, *options_.last_frame});
      }
    }
    guests_.keep_seats();
    return true;
  }

  void free_seats() override {
    for (std::size_t seat = 1; seat < table_->players(); ++seat) free_seat(seat);
  }

 private:
  using Stage = Guest::Stage;

  [[nodiscard]] bool seated() const noexcept override { return true; }
  [[nodiscard]] std::int64_t final_turn() const noexcept override { return table_->complete(); }

  [[nodiscard]] static bool fits_in_welcome(const Checkpoint& checkpoint) noexcept {
    return checkpoint.value.size() <= net::Options::start_limit;
  }

  void free_seat(std::size_t seat) {
    if (Guest* holder = guests_.holder_of(seat); holder && holder->stage == Stage::away)
      refuse(*holder, NetCode::full, "Its seat was given up while it was away.");
    guests_.release(seat);
    kept_seat_wanted_ = kept_seat_wanted_ && guests_.keep_any();
  }

  void handle(const net::LinkEvent& event) override {
    const auto found = guests_.find(event.peer);
    if (found == guests_.end()) {
      if (event.kind == net::LinkEvent::Kind::connected) greet(event.peer);
      if (event.code != NetCode::none && !std::exchange(was_reached_, true)) end(event.code, event.cause);
      return;
    }
    Guest& guest = found->second;
    if (event.kind == net::LinkEvent::Kind::disconnected) guest.connection.lose(event.cause);
    if (event.kind != net::LinkEvent::Kind::packet) return;
    if (const auto header = guest.connection.receive(event.bytes)) guest.comparison.note(*header);
  }

  void greet(net::Peer peer) {
    was_reached_ = true;
    if (ending_ || guests_.count_at(Stage::stranger) + guests_.count_at(Stage::dismissed) >= most_strangers)
      return endpoint_.link.disconnect(peer);
    guests_.emplace(peer, Guest{{endpoint_, peer}, endpoint_.now}).first->second.connection.write(offer_);
  }

  void read() override {
    for (auto& [peer, guest] : guests_) {
      while (const std::optional<Message> message = guest.connection.read()) {
        if (guest.stage != Stage::dismissed && !take(guest, *message))
          refuse(guest, NetCode::refused, "It has sent what no game sends.");
      }
      if (const auto cause = guest.connection.lost()) dismiss(guest, "is out of reach. " + *cause);
      if (guest.stage == Stage::stranger && !guest.hello && endpoint_.now - guest.arrived > options_.timeout)
        refuse(guest, NetCode::refused, "It has not said what it wants.");
    }
    if (ending_) return;
    for (auto& [peer, guest] : guests_)
      if (guest.stage == Stage::stranger && guest.hello) admit(guest);
    if (start_asked_ ||
        (options_.starts_when_full && guests_.count_at(Stage::ready) + 1 == table_->players()))
      start();
    if (!started_) return;
    for (auto& [peer, guest] : guests_) {
      if (guest.stage == Stage::ready) seat_late(guest);
      if (guest.stage == Stage::playing && options_.paced && guest.connection.silence() > options_.patience)
        unseat(guest);
    }
    fill_empty_seats();
  }

  // False for a message that this guest may not send.
  bool take(Guest& guest, const Message& message) {
    if (const auto* entry = std::get_if<Entry>(&message))
      return guest.stage == Stage::away || take_entry(guest, *entry);
    if (const auto* stop = std::get_if<Stop>(&message)) {
      dismiss(guest, stop->code == NetCode::left || stop->code == NetCode::finished
                         ? "has left."
                         : "has given up: " + stop->cause);
      return true;
    }
    if (const auto* hello = std::get_if<Hello>(&message); hello && guest.stage == Stage::stranger) {
      guest.hello = *hello;
      guest.hello->name = fit_to_show(hello->name);
      admit(guest);
      return true;
    }
    if (std::holds_alternative<Ready>(message) && guest.stage == Stage::catching_up) {
      guest.stage = Stage::ready;
      return true;
    }
    if (std::holds_alternative<Unseat>(message) && guest.stage == Stage::away) {
      guest.stage = Stage::catching_up;
      guest.connection.write(Begin{no_last_frame, *options_.last_frame});
      notify(guest.title() + " is back.");
      return true;
    }
    return guest.admitted() && guest.comparison.take(message, ledger_, guest.connection);
  }

  bool take_entry(Guest& guest, const Entry& entry) {
    constexpr std::int64_t most_ahead = most_window + most_input_delay + most_turns_to_take_a_seat + 2;
    if (guest.stage != Stage::playing || guest.seat != entry.seat) return false;
    if (table_->last(entry.seat) - table_->last(0) > most_ahead) return false;
    const std::optional<SeatInput> turn = table_->decode(entry);
    if (!turn || turn->absent != 0) return false;
    table_->add(entry.seat, *turn);
    guest.sent[entry.seat] = table_->last(entry.seat);
    return true;
  }

  // Or leaves the guest a stranger, to be tried again.
  void admit(Guest& guest) {
    if (guest.hello->spectate) {
      if (guests_.count_at(Stage::watching) >= options_.max_spectators)
        return refuse(guest, NetCode::full, "There is no room for another spectator.");
      return welcome(guest, Stage::watching);
    }
    // A silent player may be the very one who asks for a seat, after a crash.
    for (auto& [peer, other] : guests_) {
      if (!other.admitted() || !other.seat || other.hello->identity != guest.hello->identity ||
          !other.connection.silent())
        continue;
      if (guest.hello->identity == 0 && !guests_.seat_for(0, table_->players())) return;
      if (guest.hello->identity != 0) refuse(other, NetCode::full, "It has joined anew.");
    }
    guest.seat = guests_.seat_for(guest.hello->identity, table_->players());
    if (guest.seat) return welcome(guest, Stage::catching_up);
    if (endpoint_.now - guest.arrived < 2 * noticeable_stall) return;  // by then such a player is silent
    kept_seat_wanted_ = guests_.keep_any() || guests_.count_at(Stage::away) > 0;
    refuse(guest, NetCode::full,
           "The table is full: all " + std::to_string(table_->players()) + " seats are taken.");
  }

  void welcome(Guest& guest, Stage stage) {
    guest.stage = stage;
    guest.entered = entrance_.turn;
    guest.sent.fill(entrance_.turn);
    guest.comparison = Comparison{entrance_frame()};
    guest.connection.write(Welcome{static_cast<std::uint8_t>(guest.seat.value_or(0)), entrance_});
    notify(guest.title() + " has joined.");
    if (!started_) return;
    guest.connection.write(Begin{no_last_frame, *options_.last_frame});
    guests_.keep_seats();
    kept_seat_wanted_ = kept_seat_wanted_ && guests_.keep_any();
  }

  [[nodiscard]] std::int64_t entrance_frame() const noexcept {
    return entrance_.checkpoint ? entrance_.checkpoint->frame : 0;
  }

  void unseat(Guest& guest) {
    if (guest.sent[*guest.seat] < table_->last(*guest.seat)) return;  // it has yet to be sent where it began
    guest.stage = Stage::away;
    guest.unseated = table_->last(*guest.seat);
    guest.first_turn = no_last_frame;
    guest.connection.write(Unseat{guest.unseated});
    notify(guest.title() + " is away.");
  }

  // The seat stays empty for another round trip, so that nobody waits for its first input.
  void seat_late(Guest& guest) {
    const double frames = guest.connection.round_trip().count() * simulation_->world().frames_per_second();
    const auto margin = static_cast<std::int64_t>(std::min<double>(frames + 2, most_turns_to_take_a_seat));
    table_->add_absence(*guest.seat, table_->last(0) + margin);
    seat_from(guest, table_->last(*guest.seat) + 1);
  }

  void seat_from(Guest& guest, std::int64_t turn) {
    assert(guest.stage == Stage::ready && table_->last(*guest.seat) == turn - 1);
    guest.stage = Stage::playing;
    guest.first_turn = turn;
    guest.connection.write(Begin{turn, *options_.last_frame});
  }

  void fill_empty_seats() {
    for (std::size_t seat = 1; seat < table_->players(); ++seat) {
      const Guest* holder = guests_.holder_of(seat);
      if (!holder || holder->stage != Stage::playing) table_->add_absence(seat, table_->last(0));
    }
  }

  void refuse(Guest& guest, NetCode code, const std::string& cause) {
    guest.connection.part({code, cause});
    dismiss(guest, "is refused. " + cause);
  }

  void dismiss(Guest& guest, const std::string& news) {
    if (guest.stage == Stage::dismissed) return;
    compare(guest);
    if (guest.stage == Stage::dismissed) return;
    const std::string name = guest.title();
    guest.stage = Stage::dismissed;
    if (!ending_) notify(name + " " + news);
  }

  // Only a player's desync stops the game.
  void compare(Guest& guest) {
    if (!guest.admitted()) return;
    guest.comparison.check(ledger_, guest.connection);
    if (guest.stage == Stage::playing)
      return end_if_different(guest.comparison, guest.connection, name_of_seat(*guest.seat));
    if (!guest.comparison.explained()) return;
    const Divergence divergence = guest.comparison.divergence("the newcomer");
    guest.connection.part({NetCode::desync, divergence.what(), divergence.last_frame()});
    const std::string name = guest.title();
    guest.stage = Stage::dismissed;
    notify(name + " is dropped. " + divergence.what());
  }

  void give(const SeatInput& turn) override {
    std::vector<Delivery> carried;
    for (std::size_t size = 0; !results_.empty(); results_.pop_front()) {
      size += results_.front().bytes.size() + sizeof(Delivery);
      if (size > network_result_limit && !carried.empty()) break;
      carried.push_back(std::move(results_.front()));
    }
    table_->add(0, turn, carried);
    if (!carried.empty()) last_turn_with_results_ = table_->last(0);
    fill_empty_seats();
  }

  void on_confirmed() override {
    move_entrance();
    for (const SeatRequest& request : simulation_->requests())
      if (request.kind == SeatRequest::Kind::leave && request.seat != 0) free_seat(request.seat);
    collect_results();
  }

  // No checkpoint holds what `Game::prepare` has made or tracked, so such a game is entered at its start.
  void move_entrance() {
    if (simulation_->checkpoint_frame() != predictor_->confirmed_frame() ||
        SaveProtocol::builder_of(*simulation_).prepared_state || Tracking::save(simulation_->world()) > 0)
      return;
    if (std::optional<Checkpoint> reached = simulation_->checkpoint(); reached && fits_in_welcome(*reached))
      entrance_ = {std::move(reached), predictor_->confirmed_turn(), ledger_.sum_before_last(),
                   predictor_->muted()};
  }

  // A request stays open until its result's frame, and `collect` would start its work again meanwhile.
  void collect_results() {
    if (!results_.empty() || predictor_->confirmed_turn() < last_turn_with_results_) return;
    for (Delivery& result : simulation_->inbox().collect()) {
      if (result.bytes.size() > network_result_limit) {
        const std::string cause = "The result takes " + std::to_string(result.bytes.size()) +
                                  " bytes, and over a network the limit is " +
                                  std::to_string(network_result_limit) + ". Make it constant data.";
        const auto text = std::as_bytes(std::span{cause});
        result = {result.ticket, true, {text.begin(), text.end()}};
      }
      results_.push_back(std::move(result));
    }
  }

  [[nodiscard]] double speed() const noexcept override {
    std::optional<double> most;
    for (const auto& [peer, guest] : guests_) {
      const double imbalance = guest.connection.imbalance();
      if (guest.stage == Stage::playing) most = std::max(imbalance, most.value_or(imbalance));
    }
    return fair_speed(most.value_or(0));
  }

  void write(bool due) override {
    endpoint_.statistics.round_trip = {};
    for (auto& [peer, guest] : guests_) {
      compare(guest);
      if (guest.stage != Stage::playing) continue;
      endpoint_.statistics.round_trip =
          std::max(endpoint_.statistics.round_trip, guest.connection.round_trip());
      if (due) guest.connection.note_lead(predictor_->turn() - table_->last(*guest.seat));
    }
    forget();

    roster_ = guests_.roster(table_->players(), name_, nullptr);
    if (!ending_) last_time_playing_ = endpoint_.now;
    for (auto& [peer, guest] : guests_) {
      if (guest.admitted()) inform(guest);
      if (ending_) see_off(guest);
      guest.connection.send(header_for(guest), due, !options_.paced || !started_);
    }
    for (auto each = guests_.begin(); each != guests_.end();)
      each = each->second.connection.try_close() ? guests_.erase(each) : std::next(each);
    closed_ = ending_ && guests_.empty();
  }

  // One who is dismissed or away must confirm no more turns, as its seat is empty in them.
  [[nodiscard]] Header header_for(const Guest& guest) const {
    Header status = guest.admitted() ? header() : Header{};
    if (guest.admitted())
      status.complete = std::min(final_turn(), guest.stage == Stage::away ? guest.unseated : no_last_frame);
    return status;
  }

  void inform(Guest& guest) {
    if (Roster roster = guests_.roster(table_->players(), name_, &guest); roster != guest.told)
      guest.connection.write(guest.told = std::move(roster));
    guest.pass_on(*table_);
  }

  // Frees what neither a guest nor a newcomer needs.
  void forget() {
    std::int64_t agreed = ledger_.last_frame();
    std::int64_t turn = entrance_.turn;
    for (const auto& [peer, guest] : guests_) {
      if (!guest.admitted()) continue;
      agreed = std::min(agreed, guest.comparison.agreed());
      turn = std::min(turn, std::ranges::min(std::span{guest.sent}.first(table_->players())));
    }
    ledger_.forget(agreed);
    ledger_.forget_chains(std::min(agreed, entrance_frame()) - frames_of_chains_kept);
    table_->forget_before(turn);
  }

  // After a finish, each guest gets the time to reach the last frame too.
  void see_off(Guest& guest) {
    const bool finishing =
        ending_->code == NetCode::finished && guest.admitted() && !guest.comparison.settled(ledger_);
    if (finishing && endpoint_.now - last_time_playing_ < options_.timeout) return;
    guest.connection.part(last_word());
  }

  Offer offer_;
  std::string name_;
  Entrance entrance_;
  Guests guests_;
  bool start_asked_ = false;      // for a guest whom the lobby shows, but who is not ready yet
  bool was_reached_ = false;      // until then, a failure of the link ends the game
  std::deque<Delivery> results_;  // that wait for a turn to carry them
  std::int64_t last_turn_with_results_ = 0;
  Seconds last_time_playing_{};
};

}  // namespace

std::unique_ptr<Participant> make_listener(net::Link& link, Simulation& simulation, net::Handlers handlers,
                                           const net::Options& options) {
  return std::make_unique<ListeningSide>(link, simulation, std::move(handlers), options);
}

}  // namespace takt::detail::netplay
