#include "net/shared_game.hpp"

#include <iostream>
#include <utility>

#include "net/surroundings.hpp"
#include "platform/browser.hpp"
#include "takt/skip.hpp"

namespace takt::host {
namespace {

// A joiner cannot make its world before it has the listener's seed, but its window is already open.
std::unique_ptr<Simulation> waiting_room(Game game) {
  struct Empty final : Scene<> {};
  game.scenes = {};
  game.scenes.add<Empty>("waiting room");
  game.prepare = nullptr;
  game.start = nullptr;
  game.content = {};
  return std::make_unique<Simulation>(std::move(game));
}

net::EnetLink open_link(const SharedGame::Plan& plan) {
  using Way = SharedGame::Plan::Way;
  if (plan.way == Way::join) return net::EnetLink::join({plan.address, plan.code});
  if (plan.way == Way::listen) return net::EnetLink::listen({plan.address, plan.code});
  net::InviteOptions options{plan.address};
  if constexpr (browser::present) options.page = browser::own_address();
  return net::EnetLink::invite(options);
}

// A name cannot be looked up while this machine has no network.
std::optional<net::EnetLink> try_to_join(const std::string& address, const std::string& code) {
  try {
    return net::EnetLink::join({address, code});
  } catch (const Error& error) {
    detail::log_warning(error.what());
    return std::nullopt;
  }
}

}  // namespace

SharedGame::SharedGame(Machine& machine, Plan plan)
    : machine_(machine), plan_(std::move(plan)), game_(machine.listed_game()) {
  // One who joins anew makes a second world, which must find the tracked variables as the first did.
  game_.prepare = [this, prepare = std::move(game_.prepare)](World& world) {
    if (prepare) prepare(world);
    if (prepared_) detail::Tracking::load(world, *prepared_);
    prepared_ = globals_of(world);
  };
  connect(open_link(plan_));
  if (!joins()) make_simulation(plan_.seed);
}

void SharedGame::connect(net::EnetLink link) {
  close();
  link_ = std::move(link);
  status_ = {};
  if (!joins()) return;
  plan_.options.identity = link_->identity(secret_of_player(game_));
  waiting_room_ = waiting_room(game_);
  status_.invite("Joining your friend's game", false);
}

net::Session& SharedGame::session() {
  if (session_) return *session_;
  if (!joins())
    return session_.emplace(net::Session::listen(*link_, *simulation_, handlers(), plan_.options));
  const auto start = [this](std::uint64_t seed) -> Simulation& { return make_simulation(seed); };
  return session_.emplace(net::Session::join(*link_, start, handlers(), plan_.options));
}

net::Handlers SharedGame::handlers() {
  net::Handlers handlers{.input = [this](std::int64_t frame) { return input_for(frame); },
                         .confirmed = [this](Simulation& simulation) { act_on_confirmed(simulation); }};
  handlers.needs_confirmed = std::bind_front(&SharedGame::needs_confirmed, this);
  handlers.notice = [this](const std::string& news) {
    detail::log_note(news);
    status_.announce(news.substr(0, news.find_first_of(".:")));  // the cause is for the log
  };
  handlers.play = [this](const Sound& sound) {
    if (Mixer* mixer = machine_.mixer()) mixer->play(sound);
  };
  if (machine_.options.shipping) {
    handlers.picture_differs = [this](const Divergence& divergence) {
      detail::log_warning(divergence.what() +
                          ('\n' + machine_.reports.keep(recording(), occasion("desync"))));
    };
  }
  return handlers;
}

Simulation& SharedGame::make_simulation(std::uint64_t seed) {
  simulation_ = std::make_unique<Simulation>(game_, machine_.world_options(seed));
  // Whichever seat this player has in the game, it is worked by the first seat's controls on this machine.
  simulation_->set_control_namer([this](Action action, std::size_t /*seat*/, std::optional<Device> device) {
    return machine_.player.control_name(action, 0, device);
  });
  return *simulation_;
}

// As a phone does that has slept. Joining anew would begin a recording again.
bool SharedGame::should_rejoin() const {
  if (!may_rejoin_ || !joins() || !session_ || !session_->started() || flags_.headless ||
      !plan_.options.record.empty())
    return false;
  return session_->ending() ? session_->ending()->code == NetCode::lost
                            : Clock::now() - last_exchange_ > plan_.options.timeout;
}

Update SharedGame::update(Seconds elapsed, Frontend& frontend) {
  if (should_rejoin()) {
    if (std::optional<net::EnetLink> link = try_to_join(plan_.address, plan_.code)) {
      frontend.replace([&] { connect(std::move(*link)); });
    } else {
      may_rejoin_ = false;
    }
  }
  const Update update = exchange(elapsed, frontend);
  if (waiting_room_ && session_->started()) frontend.replace([this] { waiting_room_.reset(); });
  if (session_->started() || !plan_.own_lobby) take_keys();
  return session_->closed() && !should_rejoin() ? Update{Motion::over} : update;
}

void SharedGame::grant(const Wishes& wishes, Frontend& frontend) {
  if (wishes.frees_seats) session().free_seats();
  if (wishes.pasted.empty() || session().started() ||
      (!invitation().empty() && wishes.pasted.find(invitation()) != std::string::npos))
    return;
  if (!net::is_invitation(wishes.pasted))
    return machine_.reports.show(words_for(NetCode::bad_link, machine_.options));
  std::optional<net::EnetLink> link = try_to_join(wishes.pasted, {});
  if (!link) return machine_.reports.show(words_for(NetCode::no_relay, machine_.options));
  plan_.way = Plan::Way::join;
  plan_.address = wishes.pasted;
  plan_.from.reset();
  frontend.replace([&] { connect(std::move(*link)); });
}

bool SharedGame::keep_up(Seconds elapsed, bool leaves) {
  may_rejoin_ = may_rejoin_ && !leaves;
  if (leaves) session().leave();
  if (Frontend unseen; !should_rejoin()) exchange(elapsed, unseen);
  return !session().closed();
}

Update SharedGame::exchange(Seconds elapsed, Frontend& frontend) {
  constexpr std::chrono::milliseconds time_to_catch_up{12};
  frontend_ = &frontend;
  const auto done = defer([this] { frontend_ = nullptr; });
  last_exchange_ = Clock::now();
  Pace pace;
  try {
    const auto lap = machine_.logic.lap();
    pace = session().update(elapsed);
    while (session_->catching_up() && Clock::now() - last_exchange_ < time_to_catch_up &&
           session_->update({}).steps > 0) {
    }
  } catch (const Fault& fault) {
    if (!session_ || !simulation_) throw;
    machine_.reports.fail(fault, recording(), occasion("fault"));
    faulted_ = true;
  } catch (const RecordingStopped& error) {
    machine_.outputs.lose_recording(error);
  }
  if (machine_.store && saving_) machine_.store->poll();
  announce_invitation();
  status_.follow(*session_, elapsed);
  statistics_ = session_->statistics();
  if (!session_->started() && plan_.of_scene) return {};

  machine_.player.mapper.serve(session_->requests());
  Mixer* mixer = machine_.mixer();
  if (!session_->started() || session_->catching_up() || session_->ending() || status_.notice().takes_keys) {
    if (mixer) mixer->release_held();
    return {pace.steps > 0 ? Motion::forwards : Motion::still};
  }
  if (mixer && pace.steps > 0)
    skipping(simulation_->world()) ? mixer->skip(simulation_->audio()) : mixer->follow(simulation_->audio());
  return {pace.steps > 0 ? Motion::forwards : Motion::still, pace.blend, saving_ ? pace.dropped : Seconds{}};
}

// What is pressed while the player has no part in the game is not saved up.
void SharedGame::take_keys() {
  if (!status_.notice().takes_keys) {
    if (session_->catching_up()) static_cast<void>(machine_.player.mapper.take());
    held_ = ~0U;
    return;
  }
  const SeatInput input = machine_.player.mapper.take().seats[0];
  const std::uint32_t pressed = (input.held & ~std::exchange(held_, input.held)) | input.bounced;
  if ((pressed & Action::pause.bit()) != 0) session_->leave();
  if ((pressed & Action::confirm.bit()) != 0) session_->start();
  if (session_->ending() || pressed == Action::confirm.bit()) machine_.player.mute_what_is_down();
}

void SharedGame::announce_invitation() {
  const std::string link = invitation();
  for (Simulation* each : {waiting_room_.get(), simulation_.get()})
    if (each) show_invitation(each->viewer(), link);
  if (joins() || (plan_.way == Plan::Way::invite && link.empty()) || std::exchange(announced_, true)) return;

  if (plan_.way == Plan::Way::invite) {
    status_.invite(browser::present ? "Send the link to a friend, or let them scan this code."
                                    : "Send this link to a friend, or let them scan its code.\n" + link +
                                          "\n\nCtrl+C copies it. Ctrl+V joins by a friend's link.",
                   true);
    if (flags_.invite || !flags_.relay.empty()) std::cout << "invite " << link << std::endl;
    return;
  }
  // With the port that the system has picked, if it was asked to.
  const std::string address =
      plan_.address.substr(0, plan_.address.rfind(':') + 1) + std::to_string(link_->port());
  status_.invite("Listening on " + address + "\nThe code is " + plan_.code, false);
  std::cout << "Listening on " << address << (flags_.code.empty() ? " with the code " + plan_.code : "")
            << std::endl;
}

// A game may tell its second player to use the arrows, so the keys of this player's own seat work as well.
Input SharedGame::input_for(std::int64_t frame) {
  Input input = machine_.player.mapper.take();
  const SeatInput own = input.seats[session_->seat().value_or(0)];
  input.seats[0].held |= own.held;
  input.seats[0].bounced |= own.bounced;
  if (plan_.of_scene) return {{input.seats[0]}};

  machine_.outputs.open(*simulation_, nullptr);
  const Input typed = machine_.input.script() ? machine_.input.script()->at(frame) : Input{};
  if (typed != Input{{typed.seats[0]}} && !std::exchange(warned_, true))
    detail::log_warning(
        flags_.script.string() +
        ": a network game ignores lines for other seats. Write this player's lines with no 'seat'.");
  return {{machine_.input_for(frame, input).seats[0]}};
}

bool SharedGame::needs_confirmed(const Simulation& simulation) const {
  check_sounds(simulation.audio(), game_);  // to throw is to say yes
  const auto has_effects = [&](const Drain& drain) { return drain.has_effects(simulation); };
  return !saving_ || (!plan_.of_scene && machine_.outputs.wants_frames()) || !frontend_ ||
         frontend_->wants_frames() || std::ranges::any_of(machine_.options.drains, has_effects) ||
         (machine_.store && SaveStore::needs_confirmed(simulation));
}

void SharedGame::act_on_confirmed(Simulation& simulation) {
  check_sounds(simulation.audio(), game_);
  if (!plan_.of_scene && !machine_.outputs.open(simulation, nullptr)) machine_.outputs.add_frame(simulation);
  if (session_->catching_up()) return;
  const std::vector<SeatRequest> requests = session_->requests();
  machine_.act_on(simulation, requests, machine_.input.by_hand());
  frontend_->on_frame(requests);
  if (!std::exchange(saving_, true) && machine_.store && plan_.of_scene)
    machine_.store->begin_shared(plan_.from ? &*plan_.from : nullptr);
  if (machine_.store) machine_.store->autosave_confirmed(simulation, [this] { return recording(); });
}

View SharedGame::view() const {
  const bool open = session_ && !session_->ending();
  return {waiting_room_ ? *waiting_room_ : *simulation_,
          nullptr,
          &statistics_,
          status_.notice(),
          {.connected = true,
           .in_lobby = open && !session_->started(),
           .guest = open && joins(),
           .seat_wanted = open && session_->kept_seat_wanted()}};
}

Replay SharedGame::recording() const { return session_->recording(); }

// The players may share a folder, and all of them save a replay at the same moment.
std::string SharedGame::occasion(const std::string& what) const {
  const std::optional<std::size_t> seat = session_->seat();
  return what + (seat ? "-player-" + std::to_string(*seat + 1) : "-spectator");
}

void SharedGame::autosave() {
  if (!machine_.store) return;
  if (frontend_ || !saving_ || faulted_ || !session_ || !session_->started()) return machine_.store->finish();
  session_->at_confirmed_frame([this] { machine_.store->quit(*simulation_, recording()); });
}

void SharedGame::finish() {
  const net::Ending& ending = *session().ending();
  if (session_->started()) waiting_room_.reset();
  if (ending.divergence && plan_.of_scene) {
    detail::log_error(ending.detail + '\n' + machine_.reports.keep(recording(), occasion("desync")));
  } else if (ending.divergence) {
    machine_.reports.fail(Error{flags_.for_player ? words_for(ending.code, machine_.options) : ending.detail},
                          recording(), occasion("desync"));
  }
  const bool whole = !faulted_ && !ending.divergence && session_->started();
  const auto quit = [this](SaveStore& store) {
    saving_ ? store.quit(*simulation_, recording()) : store.finish();
  };
  if (!plan_.of_scene)
    return machine_.write_saves(whole, quit, [this] { return Save::of(*simulation_, recording()); });
  if (!machine_.store || !saving_) return;
  try {
    if (whole) quit(*machine_.store);
  } catch (const Error& error) {  // the store tells the player, and tries again
    detail::log_warning(error.what());
  }
  machine_.store->end_shared();
}

void SharedGame::close() {
  if (simulation_ && session_) {
    simulation_->world().on_fault([this, played = recording(), name = occasion("fault")](const Fault& fault) {
      machine_.reports.fail(fault, played, name);
    });
  }
  session_.reset();
  simulation_.reset();
}

}  // namespace takt::host
