/* What must hold between the parts of a record, once each part has the right type. */
#pragma once

#include "lib/record/record.h"

bool record_check(const struct record *record, GError **error);
