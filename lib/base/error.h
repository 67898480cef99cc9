/* lib/ prints nothing and never exits. It fails with a GError whose message is fit to show. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define PASSPROF_ERROR g_quark_from_static_string("passprof")

enum passprof_error {
    ERROR_FAILED,
    ERROR_FOREIGN, /* the input is sound, but it is not ours */
};

/* Sets *ERROR to an ERROR_FAILED and returns false. */
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
