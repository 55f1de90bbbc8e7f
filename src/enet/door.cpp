#include "enet/door.hpp"

#include <utility>

namespace takt::detail::enet {

void Door::hear(const Address& from, ByteView message) {
  constexpr int newcomers_per_poll = 16;
  const std::optional<Greeting> greeting = Greeting::read(message);
  if (!greeting || (judged_ && judged_->handshake.joiner() == greeting->joiner)) return;
  auto stranger = std::ranges::find(strangers_, greeting->joiner,
                                    [](const Admitted& each) { return each.handshake.joiner(); });
  if (stranger == strangers_.end()) {
    if (greeting->word != Word::hello || !std::ranges::equal(greeting->bytes(), message) ||
        ++newcomers_ > newcomers_per_poll)
      return;
    if (strangers_.size() >= most_strangers) strangers_.pop_front();
    stranger = strangers_.insert(strangers_.end(), {from, ListenerHandshake{greeting->joiner}});
  }
  const bool had_proof = stranger->handshake.has_proof();
  if (const Bytes answer = stranger->handshake.answer(message); !answer.empty()) route_.send(from, answer);
  if (!had_proof && stranger->handshake.has_proof()) stranger->address = from;
}

std::optional<Door::Admitted> Door::admit() {
  newcomers_ = 0;
  for (;;) {
    if (!judged_) {
      const auto next =
          std::ranges::find_if(strangers_, [](const Admitted& each) { return each.handshake.has_proof(); });
      if (next == strangers_.end()) return std::nullopt;
      key_ = secret_.key(judged_.emplace(std::move(*next)).handshake.salt());
      strangers_.erase(next);
    }
    if (!is_ready(key_)) return std::nullopt;
    Admitted stranger = *std::exchange(judged_, std::nullopt);
    route_.send(stranger.address, stranger.handshake.judge(key_.get()));
    if (stranger.handshake.keys()) return stranger;
    strangers_.push_back(std::move(stranger));  // to be refused again, should that answer be lost
  }
}

}  // namespace takt::detail::enet
