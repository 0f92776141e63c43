// liblzma and libbz2 are opened at run time, so their headers may be absent. These have the layouts
// of `lzma_stream` and `bz_stream`, which have not changed in either library's lifetime.

#include <stddef.h>
#include <stdint.h>

typedef struct {
  const uint8_t *next_in;
  size_t avail_in;
  uint64_t total_in;
  uint8_t *next_out;
  size_t avail_out;
  uint64_t the_librarys_own[12];
} xz_stream;

typedef struct {
  const uint8_t *next_in;
  unsigned avail_in, total_in_low, total_in_high;
  uint8_t *next_out;
  unsigned avail_out, total_out_low, total_out_high;
  void *the_librarys_own[4];
} bzip2_stream;
