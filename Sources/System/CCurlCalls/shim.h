// libcurl is opened at run time, and Swift can't call its variadic functions through a pointer.

typedef int (*curl_variadic)(void *handle, int option, ...);

static inline int curl_call_with_pointer(void *function, void *handle, int option,
                                         const void *value) {
  return ((curl_variadic)function)(handle, option, value);
}

static inline int curl_call_with_long(void *function, void *handle, int option, long value) {
  return ((curl_variadic)function)(handle, option, value);
}
