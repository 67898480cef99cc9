/* What the kernel and libc know about this process. The tests replace it with a fake clock. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* About 20 ns, with no system call. */
int64_t machine_monotonic_ns(void);

int64_t machine_unix_ns(void);

struct usage {
    int64_t cpu_ns;
    int64_t peak_rss_bytes;
};

/* One system call. */
struct usage machine_usage(void);

/* Of the child processes that have been waited for. */
int64_t machine_children_cpu_ns(void);

struct resident {
    int64_t all_bytes;
    int64_t file_bytes; /* the executable, its libraries and a mapped PCH */
};

/* One system call. Both figures are UNKNOWN without /proc. */
struct resident machine_resident(void);

/* Walks malloc's free lists, which can take a millisecond. UNKNOWN beyond 4 GiB before glibc 2.33.
 */
int64_t machine_malloc_bytes(void);

void machine_watch_for_out_of_memory(void);

/* After that: whether a process that is giving up with this errno does so for want of memory. Safe
 * in a signal handler. */
bool machine_is_out_of_memory(int error_number);
