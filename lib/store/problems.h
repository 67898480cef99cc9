/* The list of what a load does not count. */
#ifndef PASSPROF_LIB_PROBLEMS_H
#define PASSPROF_LIB_PROBLEMS_H

#include "lib/store/loader.h"

/* Fills in load->problems. */
void list_problems(struct load *load);

#endif
