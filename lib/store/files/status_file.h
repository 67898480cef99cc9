/* Reads the status file of a compile that is running, or was killed or crashed. */
#pragma once

#include "lib/record/record.h"

/* Appends the file to TEXT as a record: see "Unfinished compiles" in docs/record-format.md. False
 * if it is gone, cut short or not ours. If PID is not NULL, it gets the compiler's process id,
 * which may belong to another container. */
bool status_file_read(const char *path, GString *text, int64_t *pid);

/* The same, decoded, or NULL. */
const struct record *status_file_parse(struct json_parser *parser, const char *path, int64_t *pid);

bool status_file_is_running(const char *path);
