#pragma once

#include <cstdio>
#include <cstdlib>

inline void check(bool holds, const char* claim) {
  if (holds) return;
  std::fprintf(stderr, "not true: %s\n", claim);
  std::abort();
}
