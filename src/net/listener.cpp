#include <algorithm>
#include <array>
#include <cassert>
#include <deque>
#include <map>
#include <utility>

#include "net/participant.hpp"
#include "takt/simulation.hpp"

namespace takt::detail::netplay {
namespace {

/// The most that an inbox may deliver in one frame. The game stands while that is on its way.
constexpr std::size_t network_result_limit = std::size_t{1} << 20U;
/// Room for those who have yet to say what they want, or are being refused.
constexpr std::size_t most_strangers = 16;
constexpr std::int64_t most_turns_to_take_a_seat = 30;

/// A joiner, as the listener sees it.
struct Guest {
  enum class Stage : std::uint8_t { stranger, catching_up, ready, playing, watching, dismissed };

  [[nodiscard]] bool admitted() const noexcept {
    return stage != Stage::stranger && stage != Stage::dismissed;
  }

  Connection connection;
  Seconds arrived;
  Stage stage = Stage::stranger;
  std::optional<std::size_t> seat{};
  std::optional<Hello> hello{};
  std::int64_t first_turn = no_last_frame;             // from which it gives its seat's input
  std::array<std::int64_t, Input::seat_count> sent{};  // the last turn of each seat
  std::uint8_t vacancies = 0;                          // as last sent
  Comparison comparison{};
};

class ListeningSide final : public Participant {
 public:
  ListeningSide(net::Link& link, Simulation& simulation, net::Handlers handlers, const net::Options& options)
      : Participant(link, std::move(handlers), options), offer_(offer_of(simulation)) {
    set_up(simulation, options.players);
    offer_.players = static_cast<std::uint8_t>(options.players);
    seat_ = 0;
  }

  [[nodiscard]] std::vector<std::size_t> awaited_seats() const override {
    if (started_ || ending_) return late_seats();
    std::vector<std::size_t> seats;
    for (std::size_t seat = 1; seat < table_->players(); ++seat)
      if (!holder_of(seat)) seats.push_back(seat);
    return seats;
  }
  [[nodiscard]] bool catching_up() const noexcept override { return false; }

 private:
  using Stage = Guest::Stage;
  using Kind = net::Ending::Kind;

  [[nodiscard]] bool seated() const noexcept override { return true; }
  [[nodiscard]] std::int64_t final_turn() const noexcept override { return table_->complete(); }

  [[nodiscard]] const Guest* holder_of(std::size_t seat) const noexcept {
    for (const auto& [peer, guest] : guests_)
      if (guest.admitted() && guest.seat == seat) return &guest;
    return nullptr;
  }
  [[nodiscard]] std::size_t count_guests(Stage stage) const {
    return static_cast<std::size_t>(
        std::ranges::count_if(guests_, [&](const auto& each) { return each.second.stage == stage; }));
  }

  void handle(const net::LinkEvent& event) override {
    const auto found = guests_.find(event.peer);
    if (found == guests_.end()) {
      if (event.kind == net::LinkEvent::Kind::connected) greet(event.peer);
      return;
    }
    Guest& guest = found->second;
    if (event.kind == net::LinkEvent::Kind::disconnected) guest.connection.lose(event.cause);
    if (event.kind != net::LinkEvent::Kind::packet) return;
    if (const auto header = guest.connection.receive(event.bytes)) guest.comparison.note(*header);
  }

  void greet(net::Peer peer) {
    if (ending_ || count_guests(Stage::stranger) + count_guests(Stage::dismissed) >= most_strangers)
      return endpoint_.link.disconnect(peer);
    guests_.emplace(peer, Guest{{endpoint_, peer}, endpoint_.now}).first->second.connection.write(offer_);
  }

  void read() override {
    for (auto& [peer, guest] : guests_) {
      while (const std::optional<Message> message = guest.connection.read()) {
        if (guest.stage != Stage::dismissed && !take(guest, *message))
          refuse(guest, "It has sent what no game sends.");
      }
      if (const auto cause = guest.connection.lost()) dismiss(guest, "is out of reach. " + *cause);
      if (guest.stage == Stage::stranger && !guest.hello && endpoint_.now - guest.arrived > options_.timeout)
        refuse(guest, "It has not said what it wants.");
    }
    if (ending_) return;
    for (auto& [peer, guest] : guests_)
      if (guest.stage == Stage::stranger && guest.hello) admit(guest);
    if (!started_ && count_guests(Stage::ready) + 1 == table_->players()) start();
    if (!started_) return announce_vacancies();
    for (auto& [peer, guest] : guests_)
      if (guest.stage == Stage::ready) seat_late(guest);
    fill_empty_seats();
  }

  // False for a message that this guest may not send.
  bool take(Guest& guest, const Message& message) {
    if (const auto* entry = std::get_if<Entry>(&message)) return take_entry(guest, *entry);
    if (const auto* stop = std::get_if<Stop>(&message)) {
      dismiss(guest, stop->kind == Kind::left || stop->kind == Kind::finished
                         ? "has left."
                         : "has given up: " + stop->cause);
      return true;
    }
    if (const auto* hello = std::get_if<Hello>(&message); hello && guest.stage == Stage::stranger) {
      guest.hello = *hello;
      admit(guest);
      return true;
    }
    if (std::holds_alternative<Ready>(message) && guest.stage == Stage::catching_up) {
      guest.stage = Stage::ready;
      return true;
    }
    return guest.admitted() && guest.comparison.take(message, ledger_, guest.connection);
  }

  bool take_entry(const Guest& guest, const Entry& entry) {
    constexpr std::int64_t most_ahead = most_window + most_input_delay + most_turns_to_take_a_seat + 2;
    if (guest.stage != Stage::playing || guest.seat != entry.seat) return false;
    if (table_->last(entry.seat) - table_->last(0) > most_ahead) return false;
    const std::optional<SeatInput> turn = table_->decode(entry);
    if (!turn || turn->absent != 0) return false;
    table_->add(entry.seat, *turn);
    return true;
  }

  // A silent player may be the very one who asks for a seat, after a crash.
  [[nodiscard]] bool a_seat_may_come_free() const {
    return std::ranges::any_of(guests_, [](const auto& each) {
      return each.second.admitted() && each.second.seat && each.second.connection.silent();
    });
  }

  // Or leaves the guest a stranger, to be tried again.
  void admit(Guest& guest) {
    if (guest.hello->spectate) {
      if (count_guests(Stage::watching) >= options_.max_spectators)
        return refuse(guest, "There is no room for another spectator.");
      guest.stage = Stage::watching;
      guest.connection.write(Welcome{});
      if (started_) guest.connection.write(Begin{.last_frame = *options_.last_frame});
      return notify("A spectator has joined.");
    }
    std::size_t seat = 1;
    while (holder_of(seat)) ++seat;
    if (seat == table_->players()) {
      if (a_seat_may_come_free()) return;
      return refuse(guest, "The table is full: all " + std::to_string(seat) + " seats are taken.");
    }
    guest.stage = Stage::catching_up;
    guest.seat = seat;
    guest.connection.write(Welcome{static_cast<std::uint8_t>(seat)});
    if (started_) guest.connection.write(Begin{no_last_frame, *options_.last_frame});
    notify(name_of(guest) + " has joined.");
  }

  void announce_vacancies() {
    Vacancies vacancies;
    for (const std::size_t seat : awaited_seats()) vacancies.seats |= static_cast<std::uint8_t>(1U << seat);
    for (auto& [peer, guest] : guests_)
      if (guest.admitted() && std::exchange(guest.vacancies, vacancies.seats) != vacancies.seats)
        guest.connection.write(vacancies);
  }

  // The first frame waits until the word has reached the players, so that all begin together.
  void start() {
    started_ = true;
    for (const auto& [peer, guest] : guests_) {
      if (guest.stage != Stage::ready) continue;
      options_.last_frame = std::min(*options_.last_frame, guest.hello->last_frame);
      first_frame_due_ = std::max(first_frame_due_, endpoint_.now + (guest.connection.round_trip() / 2));
    }
    predictor_->end_on(*options_.last_frame);
    for (auto& [peer, guest] : guests_) {
      if (guest.stage == Stage::ready) seat_from(guest, 1);
      if (guest.stage == Stage::watching) guest.connection.write(Begin{.last_frame = *options_.last_frame});
    }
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
      const Guest* holder = holder_of(seat);
      if (!holder || holder->stage != Stage::playing) table_->add_absence(seat, table_->last(0));
    }
  }

  [[nodiscard]] static std::string name_of(const Guest& guest) {
    if (guest.seat) return "Player " + std::to_string(*guest.seat + 1);
    return guest.stage == Stage::watching ? "A spectator" : "A joiner";
  }

  void refuse(Guest& guest, const std::string& cause) {
    guest.connection.part({Kind::refused, cause});
    dismiss(guest, "is refused. " + cause);
  }

  void dismiss(Guest& guest, const std::string& news) {
    if (guest.stage == Stage::dismissed) return;
    compare(guest);
    if (guest.stage == Stage::dismissed) return;
    const std::string name = name_of(guest);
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
    guest.connection.part({Kind::desync, divergence.what(), divergence.last_frame()});
    const std::string name = name_of(guest);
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

  // A request stays open until its result's frame, and `collect` would start its work again meanwhile.
  void on_confirmed() override {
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
    std::int64_t agreed = ledger_.last_frame();
    endpoint_.statistics.round_trip = {};
    for (auto& [peer, guest] : guests_) {
      compare(guest);
      if (guest.admitted()) agreed = std::min(agreed, guest.comparison.agreed());
      if (guest.stage != Stage::playing) continue;
      endpoint_.statistics.round_trip =
          std::max(endpoint_.statistics.round_trip, guest.connection.round_trip());
      if (due) guest.connection.note_lead(predictor_->turn() - table_->last(*guest.seat));
    }
    ledger_.forget(agreed);

    Header status = header();
    status.complete = final_turn();
    if (!ending_) last_time_playing_ = endpoint_.now;
    for (auto& [peer, guest] : guests_) {
      if (guest.admitted()) pass_on_input(guest);
      if (ending_) see_off(guest);
      // One who is dismissed must confirm no more turns, as its seat is empty in them.
      guest.connection.send(guest.admitted() ? status : Header{}, due, !options_.paced);
    }
    for (auto each = guests_.begin(); each != guests_.end();)
      each = each->second.connection.try_close() ? guests_.erase(each) : std::next(each);
    closed_ = ending_ && guests_.empty();
  }

  // Turn by turn across the seats, so that one who catches up can run each as it comes.
  void pass_on_input(Guest& guest) {
    while (!guest.connection.congested()) {
      std::optional<std::size_t> next;
      for (std::size_t seat = 0; seat < table_->players(); ++seat) {
        const std::int64_t last =
            std::min(table_->last(seat), seat == guest.seat ? guest.first_turn - 1 : no_last_frame);
        if (guest.sent[seat] < last && (!next || guest.sent[seat] < guest.sent[*next])) next = seat;
      }
      if (!next) return;
      const std::int64_t turn = ++guest.sent[*next];
      const Deliveries results = *next == 0 ? table_->deliveries(turn) : Deliveries{};
      if (!results.empty()) guest.connection.write(Results{{results.begin(), results.end()}});
      guest.connection.write(table_->encode(*next, turn));
    }
  }

  // After a finish, each guest gets the time to reach the last frame too.
  void see_off(Guest& guest) {
    const bool finishing =
        ending_->kind == Kind::finished && guest.admitted() && !guest.comparison.settled(ledger_);
    if (finishing && endpoint_.now - last_time_playing_ < options_.timeout) return;
    guest.connection.part(last_word());
  }

  Offer offer_;
  std::map<net::Peer, Guest> guests_;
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
