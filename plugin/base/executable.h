/* Reads the symbol table of the program that has loaded the plugin. */
#pragma once

#include <stddef.h>

/* 0 if the program exports no such symbol, or has no GNU hash table. */
size_t executable_symbol_size(const char *name);
