#pragma once

#include <gmock/gmock.h>

#include "takt/error.hpp"

/// Expects that `statement` throws a `takt::Error` whose text holds `words`.
#define EXPECT_ERROR(statement, words) \
  EXPECT_THAT([&] { statement; }, ::testing::ThrowsMessage<::takt::Error>(::testing::HasSubstr(words)))
