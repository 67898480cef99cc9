#include "cli/common/screen.h"

#include <ctype.h>
#include <glib.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/signalfd.h>
#include <termios.h>
#include <unistd.h>

/* The alternate screen, no cursor, and long lines cut rather than wrapped; then the reverse. */
#define ENTER "\033[?1049h\033[?25l\033[?7l"
#define LEAVE "\033[?7h\033[?25h\033[?1049l"

static struct termios original_modes;
static bool reads_keys;
static sigset_t original_mask;
static int signals = -1;

bool screen_is_available(void)
{
    const char *terminal = g_getenv("TERM");
    return isatty(STDOUT_FILENO) && terminal && strcmp(terminal, "dumb") != 0 &&
           tcgetpgrp(STDOUT_FILENO) == getpgrp();
}

void screen_open(void)
{
    static const int caught[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGWINCH};
    sigset_t mask;
    sigemptyset(&mask);
    for (size_t i = 0; i < G_N_ELEMENTS(caught); i++)
        sigaddset(&mask, caught[i]);
    signals = signalfd(-1, &mask, SFD_CLOEXEC);
    sigprocmask(SIG_BLOCK, signals >= 0 ? &mask : NULL, &original_mask);

    reads_keys = tcgetattr(STDIN_FILENO, &original_modes) == 0;
    if (reads_keys) {
        struct termios modes = original_modes;
        modes.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
        modes.c_cc[VMIN] = 1;
        modes.c_cc[VTIME] = 0;
        tcsetattr(STDIN_FILENO, TCSANOW, &modes);
    }
    fputs(ENTER, stdout);
}

void screen_close(void)
{
    fputs(LEAVE, stdout);
    fflush(stdout);
    if (reads_keys)
        tcsetattr(STDIN_FILENO, TCSANOW, &original_modes);
    close(signals);
    sigprocmask(SIG_SETMASK, &original_mask, NULL);
}

struct screen_size screen_size(void)
{
    struct winsize window;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || !window.ws_col || !window.ws_row)
        return (struct screen_size){80, 24};
    return (struct screen_size){window.ws_col, window.ws_row};
}

void screen_show(const char *text, const char *footer)
{
    size_t rows = screen_size().rows;
    g_autoptr(GString) frame = g_string_new(NULL);
    for (size_t row = 1; row < rows; row++) {
        size_t length = strcspn(text, "\n");
        g_string_append_printf(frame, "\033[%zuH\033[K%.*s", row, (int)length, text);
        text += length + (text[length] != '\0');
    }
    g_string_append_printf(frame, "\033[%zuH\033[K%s%s", rows, *text ? "(more below)  " : "",
                           footer);
    fputs(frame->str, stdout);
    fflush(stdout);
}

/* Lets the signal do what it does by default. Only a suspended program gets past that. */
static void pass_on_signal(void)
{
    struct signalfd_siginfo signal;
    if (read(signals, &signal, sizeof signal) != sizeof signal || signal.ssi_signo == SIGWINCH)
        return;
    screen_close();
    raise((int)signal.ssi_signo);
    screen_open();
}

int screen_wait(int milliseconds)
{
    struct pollfd inputs[] = {{.fd = signals, .events = POLLIN},
                              {.fd = reads_keys ? STDIN_FILENO : -1, .events = POLLIN}};
    if (ferror(stdout))
        return SCREEN_GONE;
    if (poll(inputs, G_N_ELEMENTS(inputs), milliseconds) <= 0)
        return SCREEN_REDRAW;
    if (inputs[0].revents) {
        pass_on_signal();
        return SCREEN_REDRAW;
    }
    unsigned char key;
    return read(STDIN_FILENO, &key, 1) == 1 ? tolower(key) : SCREEN_GONE;
}
