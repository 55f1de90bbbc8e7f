#include <takt/scene_library.hpp>

// What g++ makes of `inline const int unique_step = STEP;`, spelt out so that a build with Clang has it too.
#define TEXT_OF(number) #number
#define UNIQUE_INT(name, value)                                                                          \
  asm(".pushsection .rodata; .balign 4; .type " #name ", @gnu_unique_object; .size " #name ", 4; " #name \
      ": .long " TEXT_OF(value) "; .popsection")
UNIQUE_INT(unique_step, STEP);
extern "C" const int unique_step;
#undef STEP_AT_RUN_TIME  // the linter reads this file together with others that include the header
#define STEP_AT_RUN_TIME unique_step

#include "counter.hpp"

struct Rich final : takt::Scene<double> {};

TAKT_SCENE_LIBRARY(scenes) {
  scenes.add<Counter>("counter");
  scenes.add<Rich>("rich");
}
