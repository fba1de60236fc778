/* The line protocol, for the stub of a solution in C or C++. It uses descriptors 3 and 4, so the
   solution may print what it likes. It keeps to stdio's names, which a solution's globals avoid. */
#ifdef __cplusplus
#include <iostream> /* first, or its precompiled form is not used */
#endif

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static FILE* parley_in;
static FILE* parley_out;

/* Before the solution's own globals are made. */
__attribute__((constructor(101))) static void parley_open(void) {
  parley_in = fdopen(3, "r");
  parley_out = fdopen(4, "w");
  /* Left to itself, stdio would ask each pipe for its block size, which is slow in a sandbox. */
  setvbuf(parley_in, (char*)malloc(BUFSIZ), _IOFBF, BUFSIZ);
  setvbuf(parley_out, (char*)malloc(BUFSIZ), _IOFBF, BUFSIZ);
  setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
}

static int parley_int(void) {
  int value = 0;
  if (fscanf(parley_in, "%d", &value) != 1) _Exit(0);
  return value;
}

__attribute__((unused)) static int* parley_array(void) {
  const int size = parley_int();
  /* With room to spare, so that a small overrun harms only the solution's own data. */
  int* values = (int*)calloc((size_t)size + 1024, sizeof(int));
  for (int i = 0; i < size; ++i) values[i] = parley_int();
  return values;
}

/* Any line may be the last, so the debug output goes out first. */
static void parley_end_line(void) {
#ifdef __cplusplus
  std::cout.flush();
#endif
  fflush(stdout);
  fputc('\n', parley_out);
  fflush(parley_out);
}
