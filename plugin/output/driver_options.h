/* The command line of the compiler's driver, which it hands on in COLLECT_GCC_OPTIONS. */
#pragma once

/* VALUE is the variable's: quoted words or, from GCC 17 on when they are long, @FILE. Returns an
 * array to free with freeargv(), whose first word stands for the program's name; or NULL and errno
 * if the file cannot be read. */
char **driver_options_split(const char *value, int *count);
