/* Reads the status file of a compile that is running, or was killed or crashed. */
#ifndef PASSPROF_LIB_STATUS_FILE_H
#define PASSPROF_LIB_STATUS_FILE_H

#include <stdint.h>

/* The file as the text of a record (see "Unfinished compiles" in docs/record-format.md), for
 * record_parse(). NULL if the file is gone, cut short or not ours. If PID is not NULL, it gets the
 * compiler's process id, which may belong to another container. Free the text with g_free(). */
char *status_file_read(const char *path, int64_t *pid);

#endif
