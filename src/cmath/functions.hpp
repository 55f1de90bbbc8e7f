#pragma once

// The functions of <cmath> whose results differ between C libraries, by the shape of their parameters. Each
// also has a form for `float`. The others are exact. CMakeLists.txt reads the names from here.

// clang-format off
#define TAKT_UNARY_FUNCTIONS(X) \
  X(sin) X(cos) X(tan) X(asin) X(acos) X(atan) X(sinh) X(cosh) X(tanh) X(asinh) X(acosh) X(atanh) \
  X(exp) X(exp2) X(expm1) X(log) X(log2) X(log10) X(log1p) X(cbrt) X(erf) X(erfc) X(tgamma) X(lgamma)
#define TAKT_BINARY_FUNCTIONS(X) X(atan2) X(pow) X(hypot)
// clang-format on
