#include <libxml/xmlversion.h>
// libxml2 would include ICU's headers, which clash with Foundation's copy of them.
#undef LIBXML_ICU_ENABLED
#include <libxml/parser.h>
