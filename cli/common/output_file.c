#include "cli/common/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/common/command.h"
#include "cli/common/progress.h"

static const char *volatile unfinished_file;

static void remove_unfinished_file(int number)
{
    if (unfinished_file)
        unlink(unfinished_file);
    signal(number, SIG_DFL);
    raise(number);
}

static void remove_on_signal(const char *path)
{
    static const int numbers[] = {SIGHUP, SIGINT, SIGTERM};
    unfinished_file = path;
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        if (signal(numbers[i], remove_unfinished_file) == SIG_IGN)
            signal(numbers[i], SIG_IGN);
}

/* A link stays a link, and a file keeps its permissions. */
static FILE *open_successor(struct output_file *file, const char *path, const struct stat *old)
{
    if (old && access(path, W_OK) != 0)
        return NULL;
    char *real = realpath(path, NULL);
    file->target = g_strdup(real ? real : path);
    free(real);
    g_autofree char *directory = g_path_get_dirname(file->target);
    char *temporary = g_build_filename(directory, ".passprof-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, old ? 0600 : 0666);
    if (descriptor < 0) {
        g_free(temporary);
        return NULL;
    }
    file->temporary = temporary;
    remove_on_signal(temporary);
    if (old)
        fchmod(descriptor, old->st_mode & 0777);
    return fdopen(descriptor, "w");
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool give_up(struct output_file *file)
{
    complain("cannot write %s: %s", file->name, g_strerror(errno));
    output_file_abandon(file);
    return false;
}

bool output_file_open(struct output_file *file, const char *path)
{
    *file = (struct output_file){.stream = stdout, .name = "to standard output"};
    struct stat old;
    struct stat standard;
    bool exists = path && stat(path, &old) == 0;
    if (!path || strcmp(path, "-") == 0 ||
        (exists && fstat(STDOUT_FILENO, &standard) == 0 && is_same_file(&old, &standard)))
        return true;
    file->name = path;
    file->stream = exists && !S_ISREG(old.st_mode)
                       ? fopen(path, "we")
                       : open_successor(file, path, exists ? &old : NULL);
    return file->stream || give_up(file);
}

void output_file_abandon(struct output_file *file)
{
    if (file->stream && file->stream != stdout)
        fclose(file->stream);
    if (file->temporary)
        unlink(file->temporary);
    unfinished_file = NULL;
    g_free(file->temporary);
    g_free(file->target);
    *file = (struct output_file){0};
}

bool output_file_commit(struct output_file *file)
{
    progress_clear();
    if (fflush(file->stream) != 0 || ferror(file->stream))
        return give_up(file);
    if (file->temporary) {
        if (fsync(fileno(file->stream)) != 0 || fclose(g_steal_pointer(&file->stream)) != 0 ||
            rename(file->temporary, file->target) != 0)
            return give_up(file);
        unfinished_file = NULL;
        g_clear_pointer(&file->temporary, g_free);
    }
    output_file_abandon(file);
    return true;
}

bool output_file_spares(const char *path, char **inputs)
{
    struct stat output;
    struct stat input;
    if (!path || stat(path, &output) != 0 || !S_ISREG(output.st_mode))
        return true;
    for (; *inputs; inputs++) {
        if (stat(*inputs, &input) == 0 && is_same_file(&input, &output)) {
            complain("-o %s would overwrite an input", path);
            return false;
        }
    }
    return true;
}
