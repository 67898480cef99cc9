/* Words for where an unfinished compile was. */
#include <inttypes.h>

#include "lib/base/names.h"
#include "lib/store/load.h"

#define MAX_NAME_CHARS 120

static bool is_after(const struct record_last *last)
{
    return g_strcmp0(last->subject, "after") == 0;
}

char *describe_last_subject(const struct record_last *last)
{
    if (!last->subject || !last->name)
        return NULL;
    g_autofree char *name = name_of_function(last->name, NULL);
    return g_strconcat(is_after(last) ? "after " : "", name, NULL);
}

char *describe_last_seen(const struct record_last *last)
{
    GString *text = g_string_new("in ");
    if (last->pass)
        g_string_append(text, last->pass);
    else
        g_string_append(text, last->phase ? last->phase : "an unknown step");

    g_autofree char *subject = describe_last_subject(last);
    if (subject) {
        g_autofree char *name = name_abbreviate(subject, MAX_NAME_CHARS);
        if (is_after(last))
            g_string_append_printf(text, ", %s", name);
        else
            g_string_append_printf(text, ", in %s %s", last->subject, name);
    }
    if (last->file && last->line > 0)
        g_string_append_printf(text, " (%s:%" PRId64 ")", last->file, last->line);
    else if (last->file)
        g_string_append_printf(text, " (%s)", last->file);
    return g_string_free(text, FALSE);
}
