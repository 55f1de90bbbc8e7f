// Solo play, and the loop's side of `Together`: a scene's lobby, and the shared game that it leads to.
#include <utility>

#include "net/plays.hpp"
#include "net/shared_game.hpp"
#include "net/surroundings.hpp"
#include "platform/browser.hpp"
#include "platform/interrupts.hpp"
#include "play/solo_play.hpp"
#include "takt/detail/scenes/together_protocol.hpp"

namespace takt::host {
namespace {

using detail::TogetherProtocol;

/// A scene's call, as far as the loop has served it.
struct Errand {
  enum class Stage : std::uint8_t { fresh, reading_save, wants_link, open };

  std::int64_t frame = 0;
  SharedGame::Plan plan{};
  std::optional<int> slot{};
  Stage stage = Stage::fresh;
  std::uint32_t starts = 0, copies = 0;
  bool copy_due = false;
  NetCode result = NetCode::none;
};

Errand errand_for(const TogetherProtocol::Call& call, const Machine& machine) {
  using Way = SharedGame::Plan::Way;
  SharedGame::Plan plan{call.invites ? Way::invite : Way::join,
                        call.invites ? relay_of(machine.flags) : std::string{call.link}};
  plan.options.players = std::max<std::size_t>(call.seats, 2);
  plan.options.starts_when_full = call.starts_when_full;
  plan.options.name = call.name.empty() ? machine.flags.name : std::string{call.name};
  if (call.checkpoint)
    plan.options.start = {0, machine.game.version, {call.checkpoint->begin(), call.checkpoint->end()}};
  plan.seed = machine.flags.seed + static_cast<std::uint64_t>(call.frame);
  plan.of_scene = true;
  plan.own_lobby = call.own_lobby;
  return {call.frame, std::move(plan), call.slot};
}

class LobbyPlay final : public Play {
 public:
  explicit LobbyPlay(Machine& machine) : machine_(machine), solo_(machine) {
    solo_.before_frame = [this](Input& input, std::vector<Delivery>& news) { tell(input, news); };
  }

  Update update(Seconds elapsed, Frontend& frontend) override {
    const Wishes wishes = frontend.take_wishes();
    if (errand_ && !shared_) serve(wishes);
    if (shared_) {
      turn_to(true);
      shared_->grant(wishes, frontend);
      const Update update = shared_->update(elapsed, frontend);
      if (Interrupts::asked() || shared_->faulted()) return {Motion::over};
      if (update.motion == Motion::over) {
        frontend.replace([this] { come_back(); });
      } else if (!playing_ && shared_->session().started()) {
        frontend.replace([this] { playing_ = true; });
      }
      if (playing_) return update;
    }
    turn_to(false);
    show_invitation(solo_.loader.simulation().viewer(), shared_ ? shared_->invitation() : "");
    if (errand_ && std::exchange(errand_->copy_due, false)) frontend.copy_invitation();
    const Update update = solo_.update(elapsed, frontend);
    if (errand_ && (solo_.loader.loading() || !call() || call()->frame != errand_->frame)) drop_errand();
    return update;
  }

  bool keep_up(Seconds elapsed, bool leaves) override {
    if (!shared_) return false;
    turn_to(true);
    return shared_->keep_up(elapsed, leaves);
  }

  [[nodiscard]] View view() const override {
    if (playing_) return shared_->view();
    View view = solo_.view();
    if (!errand_ || errand_->result != NetCode::none) return view;
    view.company = shared_ ? shared_->view().company : Company{.in_lobby = true};
    if (errand_->plan.own_lobby) return view;
    const char* how = browser::present ? "" : " with Ctrl+V";
    view.notice = shared_ ? shared_->view().notice
                          : with_way_out(errand_->stage == Errand::Stage::wants_link
                                             ? std::string{"Paste a friend's link"} + how + ".\n"
                                             : "",
                                         true);
    return view;
  }

  [[nodiscard]] Replay recording() const override {
    return playing_ ? shared_->recording() : solo_.recording();
  }

  void autosave() override {
    const bool together = shared_ && shared_->session().started();
    turn_to(together);
    together ? shared_->autosave() : solo_.autosave();
  }

  void finish() override {
    if (shared_) come_back();
    solo_.finish();
  }

  void close() override { solo_.close(); }

 private:
  [[nodiscard]] const TogetherProtocol::Call* call() const {
    return TogetherProtocol::call(solo_.loader.simulation().together());
  }

  // A script may be older than the menu's row, unless it is run with a relay.
  [[nodiscard]] bool available() const {
    return !machine_.flags.relay.empty() ||
           (!machine_.flags.headless && (!machine_.input.script() || machine_.input.by_hand()));
  }

  void tell(Input& input, std::vector<Delivery>& news) {
    const Simulation& simulation = solo_.loader.simulation();
    const bool just_loaded =
        solo_.session().loaded() && solo_.session().frame() == solo_.session().first_frame();
    if (available() && (just_loaded || !simulation.together().available()))
      news.push_back(TogetherProtocol::availability(true));
    const TogetherProtocol::Call* open = call();
    if (!open || open->result != NetCode::none) return;
    if (errand_ && errand_->frame != open->frame) drop_errand();
    if (!errand_ &&
        (just_loaded || open->frame != simulation.world().frame()))  // a rewind has led back into it
      return news.push_back(TogetherProtocol::ending(NetCode::left));
    if (!errand_) errand_ = std::make_shared<Errand>(errand_for(*open, machine_));

    if (std::exchange(errand_->starts, open->starts) < open->starts && shared_) shared_->session().start();
    if (std::exchange(errand_->copies, open->copies) < open->copies) errand_->copy_due = true;
    if (!open->own_lobby) keep_from_scene(input);
    if (errand_->result != NetCode::none) {
      if (!open->own_lobby && errand_->result > NetCode::left)
        machine_.reports.show(words_for(errand_->result, machine_.options));
      return news.push_back(TogetherProtocol::ending(errand_->result));
    }
    if (Delivery now = lobby(); now != as_told(simulation.together().lobby())) news.push_back(std::move(now));
  }

  // The plain lobby has the keys.
  void keep_from_scene(Input& input) {
    const SeatInput first = input.seats[0];
    const std::uint32_t pressed = (first.held & ~std::exchange(held_, first.held)) | first.bounced;
    if (!shared_ && (pressed & Action::pause.bit()) != 0) end_with(NetCode::left);
    for (SeatInput& seat : input.seats) seat = {.settings = seat.settings, .mouse = seat.mouse.repeated()};
  }

  [[nodiscard]] Delivery lobby() const {
    using Stage = Lobby::Stage;
    if (!shared_)
      return TogetherProtocol::lobby(
          errand_->stage == Errand::Stage::wants_link ? Stage::wants_link : Stage::connecting, {});
    const TogetherProtocol::Names names = shared_->session().players();
    if (shared_->invitation().empty() || !names[0]) return TogetherProtocol::lobby(Stage::connecting, {});
    return TogetherProtocol::lobby(shared_->joins() ? Stage::joined : Stage::inviting, names);
  }

  [[nodiscard]] static Delivery as_told(const Lobby& lobby) {
    TogetherProtocol::Names names;
    for (std::size_t seat = 0; seat < names.size(); ++seat)
      if (lobby.players[seat].present) names[seat] = std::string{lobby.players[seat].name};
    return TogetherProtocol::lobby(lobby.stage, names);
  }

  void serve(const Wishes& wishes) {
    Errand& errand = *errand_;
    if (errand.result != NetCode::none) return;
    if (errand.stage == Errand::Stage::fresh) begin(errand);
    if (errand.stage == Errand::Stage::wants_link && !wishes.pasted.empty()) {
      if (!net::is_invitation(wishes.pasted))
        return machine_.reports.show(words_for(NetCode::bad_link, machine_.options));
      errand.plan.way = SharedGame::Plan::Way::join;
      errand.plan.address = wishes.pasted;
      errand.stage = Errand::Stage::open;
    }
    if (errand.stage == Errand::Stage::open) open(errand.plan);
  }

  // The game is saved first: the shared one may start from that save, and may last long.
  void begin(Errand& errand) {
    machine_.player.mute_what_is_down();
    try {
      solo_.autosave();
    } catch (const Error& error) {  // the store tells the player
      detail::log_warning(error.what());
    }
    errand.stage = errand.plan.address.empty() ? Errand::Stage::wants_link : Errand::Stage::open;
    if (errand.stage != Errand::Stage::open || !errand.slot || !machine_.store) return;
    errand.stage = Errand::Stage::reading_save;
    machine_.store->read(*errand.slot, [waiting = std::weak_ptr{errand_}](SaveCode failure, Save save) {
      if (const std::shared_ptr<Errand> reader = waiting.lock())
        start_from(*reader, failure, std::move(save));
    });
  }

  static void start_from(Errand& errand, SaveCode failure, Save save) {
    errand.stage = Errand::Stage::open;
    if (failure != SaveCode::none && failure != SaveCode::missing) errand.result = NetCode::cannot_start;
    if (failure != SaveCode::none || (!save.progress && !save.replay.header.start)) return;
    errand.plan.options.start = save.progress ? save.progress : save.replay.header.start;
    errand.plan.seed = save.replay.header.seed;
    errand.plan.from = std::move(save);
  }

  void open(const SharedGame::Plan& plan) {
    const bool joins = plan.way == SharedGame::Plan::Way::join;
    if (joins && !net::is_invitation(plan.address)) return end_with(NetCode::bad_link);
    other_globals_ = solo_.loader.game()->prepared;
    turn_to(true);
    try {
      shared_ = std::make_unique<SharedGame>(machine_, plan);
      static_cast<void>(shared_->session());
    } catch (const std::exception& error) {
      detail::log_error(error.what());
      end_with(shared_ ? NetCode::cannot_start : NetCode::no_relay);
      shared_.reset();
    }
  }

  void end_with(NetCode result) {
    errand_->result = result;
    machine_.player.mute_what_is_down();
    held_ = ~0U;
  }

  void come_back() {
    turn_to(true);
    const net::Ending ending = *shared_->ending();
    if (ending.failed() && !ending.divergence) detail::log_warning(ending.detail);
    shared_->finish();
    end_with(ending.code);
    close_shared();
  }

  void drop_errand() {
    errand_.reset();
    if (shared_) close_shared();
  }

  void close_shared() {
    turn_to(true);
    shared_->close();
    shared_.reset();
    playing_ = false;
    turn_to(false);
  }

  // Both worlds track the same globals, and each must find them as it left them.
  void turn_to(bool shared) {
    if (std::exchange(in_shared_, shared) == shared || !other_globals_) return;
    World& world = solo_.loader.game()->simulation.world();
    const RunningGame::Globals next = std::exchange(other_globals_, globals_of(world));
    detail::Tracking::load(world, *next);
  }

  Machine& machine_;
  SoloPlay solo_;
  std::shared_ptr<Errand> errand_;  // a save that is being read may outlast it
  std::unique_ptr<SharedGame> shared_;
  bool playing_ = false;  // the shared game is the one that is shown
  bool in_shared_ = false;
  RunningGame::Globals other_globals_;
  std::uint32_t held_ = ~0U;
};

}  // namespace

std::unique_ptr<Play> play_with_lobbies(Machine& machine) { return std::make_unique<LobbyPlay>(machine); }

}  // namespace takt::host
