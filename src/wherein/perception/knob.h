#pragma once
#include <cstdlib>
#define K(name, value)                                                            \
  ([] {                                                                           \
    static const float v = getenv("K_" #name) ? atof(getenv("K_" #name)) : value; \
    return v;                                                                     \
  }())
