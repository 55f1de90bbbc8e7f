#include "takt/inbox.hpp"

#include <algorithm>
#include <mutex>
#include <optional>
#include <string>

#include "exceptions.hpp"
#include "takt/world.hpp"
#include "tasks/runtime.hpp"
#include "world/entered.hpp"

namespace takt {
namespace detail {

struct RequestList {
  List<OpenRequest> open;  // newest first
  std::uint64_t last_ticket = 0;
};

/// The work for one request: all that the game's thread shares with others.
struct Errand {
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
  if (bytes.size() <= Delivery::size_limit) return errand_->answer(false, std::move(bytes));
  fail("The result takes " + std::to_string(bytes.size()) + " bytes, and the limit is " +
       std::to_string(Delivery::size_limit) + ". Keep it in the host, and send its id.");
}

void Reply::fail(std::string_view cause) const {
  const auto text = std::as_bytes(std::span{cause.substr(0, Delivery::size_limit)});
  errand_->answer(true, {text.begin(), text.end()});
}

bool Reply::wanted() const {
  const std::scoped_lock lock{errand_->mutex};
  return errand_->wanted;
}

OpenRequest::OpenRequest(Inbox& inbox) : bytes_(*current_node("Inbox::request()").self) {
  if (current_context->runtime != inbox.runtime_)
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

void check_between_steps(const detail::Runtime& runtime, const char* call) {
  if (!runtime.state) detail::fail("This Inbox's world is gone. Make a new one for a live world.");
  if (is_entered(runtime))
    detail::fail(std::string{call} +
                 " was called by the world's own code. Call it from the loop, between steps.");
}

std::string text_of_current_exception() {
#ifdef __cpp_exceptions
  try {
    throw;
  } catch (const std::exception& error) {
    return error.what();
  } catch (...) {  // NOLINT(bugprone-empty-catch): described below
  }
#endif
  return "The start of a request threw an exception that is not a std::exception.";
}

}  // namespace

Inbox::Inbox(World& world) : runtime_(detail::node_of(world).runtime) {
  if (runtime_->arena.contains(this))
    detail::fail(
        "An Inbox is shared with other threads, so it cannot rewind. Keep it beside the world, not in it.");
  requests_ = &world.make<detail::RequestList>();
  runtime_->retain();
}

Inbox::~Inbox() {
  for (const auto& [serial, errand] : errands_) errand->withdraw();
  runtime_->release();
}

std::vector<Delivery> Inbox::collect() {
  check_between_steps(*runtime_, "Inbox::collect()");
  std::vector<const detail::OpenRequest*> open;
  for (const detail::OpenRequest& request : requests_->open) open.push_back(&request);
  std::ranges::reverse(open);

  std::vector<Delivery> arrived;
  decltype(errands_) running;
  for (const detail::OpenRequest* request : open) {
    auto known = errands_.extract(request->serial_);
    const auto errand = known ? known.mapped() : std::make_shared<detail::Errand>();
    if (!known) {
      const auto reply = std::make_shared<const detail::Reply>(errand);
      detail::attempt([&] { request->start(reply); }, [&] { reply->fail(text_of_current_exception()); });
    }
    if (auto result = errand->take()) {
      result->ticket = request->ticket_;
      arrived.push_back(std::move(*result));
    } else if (known) {
      running.insert(std::move(known));
    } else {
      running.emplace(request->serial_, errand);
    }
  }

  // What is left was asked for by a task that has ended, or in a future that was abandoned.
  for (const auto& [serial, errand] : errands_) errand->withdraw();
  errands_ = std::move(running);
  return arrived;
}

void Inbox::deliver(Deliveries deliveries) {
  check_between_steps(*runtime_, "Inbox::deliver()");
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
