#include <stddef.h>

/// A file that is compiled into the program.
typedef struct {
  const unsigned char *bytes;
  size_t count;
} EmbeddedFile;

extern const EmbeddedFile embedded_kernel_json;
extern const EmbeddedFile embedded_logo_32;
extern const EmbeddedFile embedded_logo_64;
extern const EmbeddedFile embedded_logo_svg;
extern const EmbeddedFile embedded_report_css;
