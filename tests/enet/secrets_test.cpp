#include <gmock/gmock.h>

#include <set>

#include "enet/handshake.hpp"
#include "takt/net/enet.hpp"

namespace enet_secrets_test {
using namespace takt::detail::enet;

TEST(EnetCode, IsSixteenDigitsThatAllVary) {
  std::array<std::set<char>, 19> seen;
  for (int i = 0; i < 500; ++i) {
    const std::string code = takt::net::make_code();
    ASSERT_EQ(code.size(), seen.size());
    for (std::size_t at = 0; at < code.size(); ++at) seen[at].insert(code[at]);
  }
  for (std::size_t at = 0; at < seen.size(); ++at)
    EXPECT_EQ(std::string(seen[at].begin(), seen[at].end()), at % 5 == 4 ? "-" : "0123456789");
}

struct EnetCipher : testing::Test {
  static SessionKeys keys(unsigned char receiving, unsigned char sending) {
    EXPECT_GE(sodium_init(), 0);
    return {{{receiving}}, {{sending}}};
  }

  Cipher sender{keys(1, 2)}, receiver{keys(2, 1)};
  const Bytes message{1, 2, 3};
};

TEST_F(EnetCipher, RefusesAnyChangedBitAnyCutAndAnotherKind) {
  const Bytes sealed = sender.seal(1, message);
  for (std::size_t bit = 0; bit < sealed.size() * 8; ++bit) {
    Bytes changed = sealed;
    changed[bit / 8] ^= static_cast<unsigned char>(1 << bit % 8);
    EXPECT_FALSE(receiver.open(1, changed)) << bit;
    EXPECT_FALSE(receiver.open(1, ByteView{sealed}.first(bit / 8)));
  }
  EXPECT_FALSE(receiver.open(3, sealed));
  EXPECT_FALSE(sender.open(1, sealed)) << "sent back to its sender";
  EXPECT_EQ(receiver.open(1, sealed), message);
}

TEST_F(EnetCipher, OpensEachMessageOnceInAnyOrderWithinTheWindow) {
  std::vector<Bytes> sealed;
  for (std::size_t i = 0; i <= Cipher::window; ++i) sealed.push_back(sender.seal(1, message));
  for (std::size_t i = Cipher::window; i > 0; --i) EXPECT_EQ(receiver.open(1, sealed[i]), message);
  for (const Bytes& again : sealed) EXPECT_FALSE(receiver.open(1, again));
}

TEST_F(EnetCipher, KeepsCountWhenTheNumbersOnTheWireComeRound) {
  const Bytes first = sender.seal(1, message);
  for (int number = 2; number < 70'000; ++number) {
    const Bytes sealed = sender.seal(1, message);
    if (number % 256 != 1) continue;
    ASSERT_NE(sealed, first);
    if (number == 65'537) {
      ASSERT_FALSE(receiver.open(1, first));
    }
    ASSERT_EQ(receiver.open(1, sealed), message) << number;
  }
}

struct EnetHandshake : testing::Test {
  Bytes ask() { return listener.answer(joiner.question(), lock); }

  const Code code{"right"};
  const Lock lock{code};
  ListenerHandshake listener;
  JoinerHandshake joiner{code};
};

TEST_F(EnetHandshake, ARecordedOneDoesNotGetInAgain) {
  const Bytes hello = joiner.question();
  ASSERT_TRUE(joiner.hear(ask()));
  joiner.hear(ask());
  ASSERT_TRUE(listener.keys() && joiner.keys());

  ListenerHandshake later;
  EXPECT_FALSE(later.answer(hello, lock).empty());
  EXPECT_FALSE(later.answer(joiner.question(), lock).empty());
  EXPECT_FALSE(later.keys());
}

TEST_F(EnetHandshake, FailsIfTheJoinersKeyIsReplacedOnTheWay) {
  joiner.hear(listener.answer(JoinerHandshake{code}.question(), lock));
  joiner.hear(ask());
  EXPECT_FALSE(listener.keys());
  EXPECT_EQ(joiner.refusal(), JoinerHandshake::Refusal::wrong_code);
}

TEST_F(EnetHandshake, TheJoinersOwnProofIsNoWelcome) {
  joiner.hear(ask());
  Bytes echo = joiner.question();
  echo[0] = ask()[0];
  joiner.hear(echo);
  EXPECT_FALSE(joiner.keys());
  EXPECT_EQ(joiner.refusal(), JoinerHandshake::Refusal::impostor);
}

TEST_F(EnetHandshake, AConnectionHasOneGuess) {
  joiner.hear(ask());
  Bytes wrong = joiner.question();
  wrong.back() ^= 1;
  const Bytes refusal = listener.answer(wrong, lock);
  EXPECT_EQ(ask(), refusal);
  EXPECT_FALSE(listener.keys());
}

TEST_F(EnetHandshake, AnotherVersionIsToldSo) {
  Bytes hello = joiner.question();
  ++hello[1];
  Bytes answer = listener.answer(hello, lock);
  ASSERT_EQ(answer.at(1), link_version);
  ++answer[1];
  joiner.hear(answer);
  EXPECT_EQ(joiner.refusal(), JoinerHandshake::Refusal::other_version);
}

}  // namespace enet_secrets_test
