/* Making the plugin's files, in a way that cannot harm the compile. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Replaces whatever has this name, and with dir= makes its directories. Returns a descriptor for
 * reading and writing, or -1 and errno. */
int new_file_create(const char *path);

/* Appends all of DATA, or returns false and errno. */
bool new_file_write(int file, const void *data, size_t size);

/* PATH gets all of TEXT and a newline or, with false and errno, no longer exists. */
bool new_file_publish(const char *path, const char *partial_path, const char *text);
