// Preloaded by the tests, to stand for a kernel or a file system that lacks something.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// With NO_CHILDREN there are no lists of children. The folder that it names is made as a witness.
FILE* fopen64(const char* path, const char* mode) {
  const char* const witness = getenv("NO_CHILDREN");
  if (witness && strncmp(path, "/proc/", 6) == 0 && strstr(path, "/children")) {
    mkdir(witness, 0700);
    errno = ENOENT;
    return NULL;
  }
  FILE* (*const real)(const char*, const char*) = dlsym(RTLD_NEXT, "fopen64");
  return real(path, mode);
}

// Locks on files below NO_LOCKS_IN fail with the error number NO_LOCKS_ERROR.
static int refuses_locks(int file) {
  const char* const folder = getenv("NO_LOCKS_IN");
  char link[64];
  char path[4096] = {0};
  snprintf(link, sizeof link, "/proc/self/fd/%d", file);
  if (!folder || readlink(link, path, sizeof path - 1) < 0 || strstr(path, folder) != path)
    return 0;
  errno = atoi(getenv("NO_LOCKS_ERROR"));
  return 1;
}

int fcntl64(int file, int command, ...) {
  va_list rest;
  va_start(rest, command);
  void* const argument = va_arg(rest, void*);
  va_end(rest);
  const int locks = command == F_GETLK || command == F_SETLK || command == F_SETLKW;
  if (locks && refuses_locks(file)) return -1;
  int (*const real)(int, int, ...) = dlsym(RTLD_NEXT, "fcntl64");
  return real(file, command, argument);
}

int fcntl(int file, int command, ...) __attribute__((alias("fcntl64")));

int flock(int file, int operation) {
  int (*const real)(int, int) = dlsym(RTLD_NEXT, "flock");
  return refuses_locks(file) ? -1 : real(file, operation);
}
