#pragma once

#include <gmock/gmock.h>

#include <functional>

#include "takt/error.hpp"

/// Expects that `statement` throws a `takt::Error` whose text holds `words`.
/// Given the lambda itself, gMock would compile a matcher of its own for each use.
#define EXPECT_ERROR(statement, words)                   \
  EXPECT_THAT(std::function<void()>([&] { statement; }), \
              ::testing::ThrowsMessage<::takt::Error>(::testing::HasSubstr(words)))
