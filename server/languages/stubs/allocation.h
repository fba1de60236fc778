/* Linked into each program in C or C++, to say when it is refused memory: the crash that follows
   looks like any other. `new` comes here too. A program's own malloc replaces this one. */
#ifdef __cplusplus
extern "C" {
#endif

typedef __SIZE_TYPE__ parley_size;

void* __libc_malloc(parley_size);
void* __libc_calloc(parley_size, parley_size);
void* __libc_realloc(void*, parley_size);
void* __libc_memalign(parley_size, parley_size);
long __write(int, const void*, parley_size);

static void parley_note_refusal(void) { __write(2, PARLEY_REFUSAL, sizeof PARLEY_REFUSAL - 1); }

static void* parley_checked(void* block, parley_size size) {
  if (!block && size != 0) parley_note_refusal();
  return block;
}

__attribute__((weak)) void* malloc(parley_size size) {
  return parley_checked(__libc_malloc(size), size);
}

__attribute__((weak)) void* calloc(parley_size count, parley_size size) {
  return parley_checked(__libc_calloc(count, size), size);
}

__attribute__((weak)) void* realloc(void* block, parley_size size) {
  return parley_checked(__libc_realloc(block, size), size);
}

__attribute__((weak)) void* aligned_alloc(parley_size alignment, parley_size size) {
  return parley_checked(__libc_memalign(alignment, size), size);
}

#ifdef PARLEY_STATIC
/* In a static program, the library's own two win over those above. */
void* __real_malloc(parley_size);
void* __real_realloc(void*, parley_size);

void* __wrap_malloc(parley_size size) { return parley_checked(__real_malloc(size), size); }

void* __wrap_realloc(void* block, parley_size size) {
  return parley_checked(__real_realloc(block, size), size);
}
#endif

#ifdef __cplusplus
}
#endif
