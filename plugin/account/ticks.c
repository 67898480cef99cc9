#include "plugin/account/ticks.h"

#include <errno.h>
#include <signal.h>
#include <time.h>

/* GCC does not use it, a stray one is ignored by default, and SIGPROF stays free for profilers. */
#define TICK_SIGNAL SIGURG

static void (*listener)(void);

static void on_signal(int signal)
{
    (void)signal;
    int interrupted_errno = errno;
    listener();
    errno = interrupted_errno;
}

/* A thread would make every malloc() of the compiler take a lock. A timer on the CPU clock also
 * stays quiet while the compiler waits in a system call. */
void ticks_start(void (*on_tick)(void))
{
    listener = on_tick;
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = TICK_SIGNAL};
    struct itimerspec period = {{0, TICK_PERIOD_NS}, {0, TICK_PERIOD_NS}};
    timer_t timer;
    if (sigaction(TICK_SIGNAL, &action, NULL) != 0 ||
        timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) != 0)
        return;
    timer_settime(timer, 0, &period, NULL);

    sigset_t signals; /* a build tool may have left it blocked */
    sigemptyset(&signals);
    sigaddset(&signals, TICK_SIGNAL);
    sigprocmask(SIG_UNBLOCK, &signals, NULL);
}
