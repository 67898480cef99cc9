/* Tells what the plugin left from a user's file that is only named like it. */
#pragma once

#include "lib/store/files/scan.h"

/* Whether SOURCE is a record or a status file, or the stump that a full disk leaves of one. */
bool source_was_left_by_plugin(const struct source *source);
