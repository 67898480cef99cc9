/* File names. Each function returns a string to free. */
#pragma once

/* Absolute, with the links in its directory resolved. The file itself need not exist; a directory
 * that does not is taken as it is written. */
char *path_normalised(const char *path);

/* How to reach PATH from DIRECTORY. Both are normalised. */
char *path_relative(const char *path, const char *directory);
