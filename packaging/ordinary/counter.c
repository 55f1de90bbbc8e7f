/* A C library that knows nothing of Takt. */
#include <stdlib.h>

int* count_on(int* counter) {
  counter = counter ? realloc(counter, (size_t)(*counter + 2) * 100) : calloc(1, sizeof *counter);
  ++*counter;
  return counter;
}
