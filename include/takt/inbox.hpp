#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "takt/containers.hpp"
#include "takt/delivery.hpp"
#include "takt/detail/inbox/codec.hpp"
#include "takt/detail/scheduler/wait.hpp"
#include "takt/detail/tasks/world_ref.hpp"

namespace takt {

class Inbox;
class World;

namespace detail {

class Builder;
struct Work;
struct RequestList;

/// What the copies of one sender share. The last to go fails the request, if none has answered.
class Reply {
 public:
  explicit Reply(std::shared_ptr<Work> work) noexcept : work_(std::move(work)) {}
  Reply(const Reply&) = delete;
  Reply& operator=(const Reply&) = delete;
  ~Reply();

  void send(std::vector<std::byte> bytes) const;
  void fail(std::string_view cause) const;
  [[nodiscard]] bool wanted() const;

 private:
  std::shared_ptr<Work> work_;
};

/// The part of a request that does not depend on its type. It is linked while it has no answer.
class OpenRequest : public Link<OpenRequest> {
 protected:
  explicit OpenRequest(Inbox& inbox);
  ~OpenRequest() = default;

  /// Fails with the cause, if the work did.
  [[nodiscard]] std::span<const std::byte> answer() const;

  mutable List<Listener> listeners_;

 private:
  friend Inbox;
  virtual void start(const std::shared_ptr<const Reply>& reply) const = 0;

  std::uint64_t ticket_;
  std::uint64_t serial_;  // unlike the ticket, never given twice, even after a restore
  bool failed_ = false;
  vector<std::byte> bytes_;
};

}  // namespace detail

/// Answers one request, from any thread. Only the first answer counts. A sender may outlive the waiting task,
/// the inbox and the world, and never blocks on them. If its last copy is destroyed without an answer, the
/// request fails.
template <class T>
class Sender {
 public:
  explicit Sender(std::shared_ptr<const detail::Reply> reply) noexcept : reply_(std::move(reply)) {}
  // Moving copies, so that a sender is never empty.
  Sender(const Sender&) = default;
  Sender& operator=(const Sender&) = default;

  /// Copies the result. One above `Delivery::size_limit` fails the request.
  void send(const T& result) const {
    std::vector<std::byte> bytes;
    detail::Codec<T>::pack(result, bytes);
    reply_->send(std::move(bytes));
  }

  /// Makes the task's `co_await` throw an `Error` with this text.
  void fail(std::string_view cause) const { reply_->fail(cause); }

  /// False once nobody waits for the answer any more, so that long work can stop early.
  [[nodiscard]] bool wanted() const { return reply_->wanted(); }

 private:
  std::shared_ptr<const detail::Reply> reply_;
};

/// Work that a task has asked for. Destroying the request withdraws it.
/// `co_await request` gives the result, with `takt::string` and `takt::vector` for the standard types.
template <class T, class Start>
class [[nodiscard("the request is withdrawn when this is destroyed")]] Request final : detail::OpenRequest {
 public:
  /// Whether the answer has come, so that `co_await` would go on at once.
  [[nodiscard]] bool ready() const noexcept { return !linked(); }

 private:
  friend Inbox;
  using Result = typename detail::Codec<T>::InWorld;

  class Answer final : public detail::Wait {
   public:
    explicit Answer(const Request& request) noexcept : request_(&request), listener_(request.listeners_) {}

    detail::Poll poll(detail::Line& line) override {
      if (!listener_.linked()) return detail::Poll::sleep;
      if (request_->ready()) {
        std::span<const std::byte> rest = request_->answer();
        result_.emplace(detail::Codec<T>::unpack(rest));
        if (!rest.empty()) detail::fail_to_unpack();
      }
      return listener_.done_if(result_.has_value(), line);
    }

    Result take() { return std::move(*result_); }

   private:
    const Request* request_;
    detail::Listener listener_;
    std::optional<Result> result_;
  };

  Request(Inbox& inbox, Start start) : OpenRequest(inbox), start_(std::move(start)) {}
  void start(const std::shared_ptr<const detail::Reply>& reply) const override { start_(Sender<T>{reply}); }
  friend Answer as_wait(const Request& request) noexcept { return Answer{request}; }

  Start start_;
};

/// Passes results from other threads to tasks. Results enter only between frames, as plain bytes, so a replay
/// can deliver each one in the same frame again. Keep the inbox outside its world.
class Inbox {
 public:
  /// Make it before the first snapshot that will be restored.
  explicit Inbox(World& world);
  Inbox(const Inbox&) = delete;
  Inbox& operator=(const Inbox&) = delete;
  ~Inbox();

  /// For a task. The next `collect()` calls `start(Sender<T>)`, which should pass the sender to a thread.
  /// `T` is a plain value, a `std::string`, or a `std::vector` of these.
  ///
  /// `start` is stored in the arena, and must not change the world. It is not called in a replayed frame. It
  /// is called again if a rewind goes back to when the request was unanswered. If it throws, the request
  /// fails.
  template <class T, class Start>
  Request<T, Start> request(Start start) {
    static_assert(std::is_invocable_v<const Start&, Sender<T>>,
                  "request<T>(start): start must take a takt::Sender<T>, and must not be a mutable lambda.");
    return {*this, std::move(start)};
  }

  /// Between steps: starts the work for new requests, and takes the answers that have come, oldest request
  /// first. It does not change the world.
  [[nodiscard]] std::vector<Delivery> collect();

  /// Between steps: gives answers to their requests, whose tasks resume in the next frame. An answer whose
  /// request is gone is dropped.
  void deliver(Deliveries deliveries);

  /// Whether a request has no answer yet. This is part of the world, so it is the same in every run.
  [[nodiscard]] bool waiting() const noexcept;

 private:
  friend detail::Builder;
  friend detail::OpenRequest;

  [[nodiscard]] std::uint64_t& last_ticket() const noexcept;

  detail::WorldRef world_;
  detail::RequestList* requests_;                                // in the arena
  std::map<std::uint64_t, std::shared_ptr<detail::Work>> work_;  // by the request's serial
  std::uint64_t last_serial_ = 0;
};

}  // namespace takt
