#include <cmath>
#include <limits>
#include <optional>
#include <set>
#include <takt/canvas.hpp>

#include "core/fixture.hpp"

namespace core::digest_test {

std::uint64_t of(const auto&... values) { return takt::Digest{}.add(values...).value(); }

TEST(Digest, EveryBitAndTheOrderCount) {
  constexpr std::int64_t large = std::int64_t{1} << 60U;
  using Lists = std::vector<std::vector<int>>;
  const std::vector<std::uint64_t> all{of(),
                                       of(0),
                                       of(0, 0),
                                       of(1, 2),
                                       of(2, 1),
                                       of(large),
                                       of(large + 1),
                                       of(16'777'216),
                                       of(16'777'217),
                                       of(-0.0),
                                       of(0.1),
                                       of(0.1F),
                                       of(std::nextafter(0.1, 1.0)),
                                       of("ab", "c"),
                                       of("a", "bc"),
                                       of("a long text, one"),
                                       of("a long text, two"),
                                       of(Lists{{7}, {}}),
                                       of(Lists{{}, {7}}),
                                       of(takt::Vec2{3, 4}),
                                       of(takt::Vec2{4, 3}),
                                       of(takt::rgb(1)),
                                       of(takt::rgb(2)),
                                       of(std::optional<int>{}, 5),
                                       of(std::optional{5}),
                                       of(std::variant<int, long>{9}),
                                       of(std::variant<int, long>{9L}),
                                       of(3s)};
  EXPECT_EQ(std::set(all.begin(), all.end()).size(), all.size());
}

TEST(Digest, ItIsTheSameOnEveryPlatformAndInEveryRelease) {
  EXPECT_EQ(of(std::nan("1")), of(-std::nan("2")));
  EXPECT_EQ(of(std::size_t{5}, '\xe9'), of(std::uint64_t{5}, 0xe9));
  EXPECT_EQ(of(-3, 2.5F, "some text", takt::Phase::late, std::pair{true, takt::Rect{1, 2, 3, 4}},
               std::vector{1, 2}),
            4598126746200690620U);
}

TEST(Digest, ItReadsSignalsHandlesAndPools) {
  takt::World world;
  auto& pool = world.make<takt::Pool<int>>();
  const auto first = pool.add(4);
  EXPECT_NE(of(first), of(pool.add(5)));
  EXPECT_EQ(of(pool, world.make<takt::Signal<int>>(6)), of(std::vector{4, 5}, 6));
}

}  // namespace core::digest_test
