#include "plugin/account/machine.h"

#include "plugin/account/cost.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>

static int64_t read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

int64_t machine_monotonic_ns(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

int64_t machine_unix_ns(void)
{
    return read_clock(CLOCK_REALTIME);
}

static struct usage usage_of(int who)
{
    struct rusage usage;
    getrusage(who, &usage);
    int64_t seconds = (int64_t)usage.ru_utime.tv_sec + usage.ru_stime.tv_sec;
    int64_t microseconds = seconds * 1000000 + usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
    return (struct usage){microseconds * 1000, usage.ru_maxrss * INT64_C(1024)};
}

struct usage machine_usage(void)
{
    return usage_of(RUSAGE_SELF);
}

int64_t machine_children_cpu_ns(void)
{
    return usage_of(RUSAGE_CHILDREN).cpu_ns;
}

struct resident machine_resident(void)
{
    static int statm = -1;
    if (statm < 0)
        statm = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);

    char line[128] = "";
    if (pread(statm, line, sizeof line - 1, 0) <= 0)
        return (struct resident){UNKNOWN, UNKNOWN};
    char *field = line;
    int64_t bytes[3]; /* address space, resident, resident and file-backed */
    for (int i = 0; i < 3; i++)
        bytes[i] = strtoll(field, &field, 10) * getpagesize();
    return (struct resident){bytes[1], bytes[2]};
}

int64_t machine_malloc_bytes(void)
{
#if __GLIBC_PREREQ(2, 33)
    struct mallinfo2 heap = mallinfo2();
    return (int64_t)(heap.uordblks + heap.hblkhd);
#else
    /* These counters have 32 bits, and may have wrapped in a process that outgrew them. */
    struct mallinfo heap = mallinfo();
    bool may_have_wrapped = machine_usage().peak_rss_bytes > UINT32_MAX;
    return may_have_wrapped ? UNKNOWN : (int64_t)(uint32_t)heap.uordblks + (uint32_t)heap.hblkhd;
#endif
}

/* GGC reports a failure with perror(), which changes errno if nothing has used stderr before. */
void machine_watch_for_out_of_memory(void)
{
    (void)fwide(stderr, -1);
}

/* A request that failed shows in errno, unless it led to abort() and GCC's crash handler. So also
 * try for as much as GGC maps at a time. */
bool machine_is_out_of_memory(int error_number)
{
    enum { TRIAL_BYTES = 2 << 20 };
    if (error_number == ENOMEM)
        return true;
    void *trial =
        mmap(NULL, TRIAL_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (trial == MAP_FAILED)
        return true;
    munmap(trial, TRIAL_BYTES);
    return false;
}
