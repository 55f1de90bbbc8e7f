#include "takt/inbox.hpp"

#include <algorithm>
#include <mutex>
#include <string>

#include "base/exceptions.hpp"
#include "takt/world.hpp"
#include "tasks/runtime.hpp"

namespace takt {
namespace detail {

struct RequestList {
  List<OpenRequest> open;  // newest first
  std::uint64_t last_ticket = 0;
};

/// The work for one request: all that the game's thread shares with others.
struct Work {
  void answer(bool failed, std::vector<std::byte> bytes) {
    const std::scoped_lock lock{mutex};
    if (std::exchange(wanted, false)) result = Delivery{0, failed, std::move(bytes)};
  }

  std::optional<Delivery> take() {
    const std::scoped_lock lock{mutex};
    return std::exchange(result, std::nullopt);
  }

  void withdraw() {
    const std::scoped_lock lock{mutex};
    wanted = false;
    result.reset();
  }

  std::mutex mutex;
  bool wanted = true;
  std::optional<Delivery> result;
};

Reply::~Reply() {
  if (wanted()) fail("The request's Sender was destroyed with no answer. Call send() or fail() on it.");
}

void Reply::send(std::vector<std::byte> bytes) const {
  if (bytes.size() <= Delivery::size_limit) return work_->answer(false, std::move(bytes));
  fail("The result takes " + std::to_string(bytes.size()) + " bytes, and the limit is " +
       std::to_string(Delivery::size_limit) + ". Keep it in the host, and send its id.");
}

void Reply::fail(std::string_view cause) const {
  const auto text = std::as_bytes(std::span{cause.substr(0, Delivery::size_limit)});
  work_->answer(true, {text.begin(), text.end()});
}

bool Reply::wanted() const {
  const std::scoped_lock lock{work_->mutex};
  return work_->wanted;
}

OpenRequest::OpenRequest(Inbox& inbox) : bytes_(scope_at(current_node("Inbox::request()"))) {
  if (current_context->runtime != inbox.world_.get())
    fail("This Inbox is of another world, and worlds share nothing. Give each world its own.");
  ticket_ = ++inbox.requests_->last_ticket;
  serial_ = ++inbox.last_serial_;
  inbox.requests_->open.push(*this);
}

std::span<const std::byte> OpenRequest::answer() const {
  if (failed_) fail({reinterpret_cast<const char*>(bytes_.data()), bytes_.size()});
  return bytes_;
}

void fail_to_unpack() {
  fail("A delivery does not fit the type of its request. It was recorded by another version of the game.");
}

}  // namespace detail

namespace {

void check_between_steps(const detail::Runtime* runtime, const char* call) {
  if (!runtime) detail::fail("This Inbox's world is gone. Make a new one for a live world.");
  if (is_entered(*runtime))
    detail::fail(std::string{call} +
                 " was called by the world's own code. Call it from the loop, between steps.");
}

}  // namespace

Inbox::Inbox(World& world) : world_(detail::runtime_of(world).listing.ref()) {
  if (world_.get()->arena.contains(this))
    detail::fail(
        "An Inbox is shared with other threads, so it cannot rewind. Keep it beside the world, not in it.");
  const detail::Context own{detail::node_of(world)};
  requests_ = &world.make<detail::RequestList>();
}

Inbox::~Inbox() {
  for (const auto& [serial, work] : work_) work->withdraw();
}

std::uint64_t& Inbox::last_ticket() const noexcept { return requests_->last_ticket; }

std::vector<Delivery> Inbox::collect() {
  check_between_steps(world_.get(), "Inbox::collect()");
  std::vector<const detail::OpenRequest*> open;
  for (const detail::OpenRequest& request : requests_->open) open.push_back(&request);
  std::ranges::reverse(open);

  std::vector<Delivery> arrived;
  decltype(work_) running;
  for (const detail::OpenRequest* request : open) {
    auto known = work_.extract(request->serial_);
    const auto work = known ? known.mapped() : std::make_shared<detail::Work>();
    if (!known) {
      const auto reply = std::make_shared<const detail::Reply>(work);
      detail::attempt([&] { request->start(reply); },
                      [&] { reply->fail(detail::message_of(std::current_exception())); });
    }
    if (auto result = work->take()) {
      result->ticket = request->ticket_;
      arrived.push_back(std::move(*result));
    } else if (known) {
      running.insert(std::move(known));
    } else {
      running.emplace(request->serial_, work);
    }
  }

  // What is left was asked for by a task that has ended, or in a future that was abandoned.
  for (const auto& [serial, work] : work_) work->withdraw();
  work_ = std::move(running);
  return arrived;
}

bool Inbox::waiting() const noexcept { return world_.get() && !requests_->open.empty(); }

void Inbox::deliver(Deliveries deliveries) {
  check_between_steps(world_.get(), "Inbox::deliver()");
  if (deliveries.empty()) return;
  std::map<std::uint64_t, detail::OpenRequest*> open;
  for (detail::OpenRequest& request : requests_->open) open.emplace(request.ticket_, &request);

  for (const Delivery& delivery : deliveries) {
    const auto found = open.extract(delivery.ticket);
    if (!found) continue;
    detail::OpenRequest& request = *found.mapped();
    request.bytes_.assign(delivery.bytes.begin(), delivery.bytes.end());
    request.failed_ = delivery.failed;
    request.unlink();
    detail::Listener::wake_all(request.listeners_);
  }
}

}  // namespace takt
