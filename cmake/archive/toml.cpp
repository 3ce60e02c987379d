// What libtomlplusplus.so holds, for the static programs.

#define TOML_HEADER_ONLY 0
#define TOML_IMPLEMENTATION
#include <toml++/toml.h>
