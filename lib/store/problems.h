/* The list of what a load does not count. */
#pragma once

#include "lib/store/loader.h"

/* Fills in load->problems. */
void list_problems(struct load *load, bool with_checksums);
