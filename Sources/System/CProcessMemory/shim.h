// Swift sees neither `process_vm_readv`, which needs _GNU_SOURCE, nor the variadic `syscall`.

#include <errno.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

// Like `read`, from an address in another process. A bad address is an error, never a signal.
static inline ssize_t read_process_memory(pid_t process, uintptr_t address, void *buffer,
                                          size_t count) {
#ifdef __linux__
  struct iovec local = {buffer, count}, remote = {(void *)address, count};
  return syscall(SYS_process_vm_readv, process, &local, 1UL, &remote, 1UL, 0UL);
#else
  errno = ENOSYS;
  return -1;
#endif
}
