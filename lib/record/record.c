#include "lib/record/record.h"

#include <string.h>

#include "lib/base/names.h"

const char *unit_status_name(enum unit_status status)
{
    static const char *const names[] = {"ok", "error", "crashed", "killed", "running"};
    return names[status];
}

const struct record *record_parse(struct json_parser *parser, const char *text, size_t length,
                                  GError **error)
{
    struct json_object *json = json_parser_parse(parser, text, length, error);
    return json ? record_decode(parser, json, error) : NULL;
}

const char *record_file(const struct record *record, int64_t file)
{
    return file == ABSENT ? NULL : record->files.at[file];
}

const char *record_pass_name(const struct record *record, int64_t pass)
{
    return pass == ABSENT ? NULL : record->passes.name[pass];
}

const char *record_function_key(const struct record *record, int64_t function)
{
    if (function == ABSENT)
        return NULL;
    if (record->functions.symbol[function])
        return record->functions.symbol[function];
    return record->source_names[function] ? record->source_names[function] : "(unnamed)";
}

char *record_function_name(const struct record *record, int64_t function)
{
    if (function == ABSENT)
        return NULL;
    return name_of_function(record_function_key(record, function), record->source_names[function]);
}

const char *record_unavailable_reason(const struct record *record, const char *figure)
{
    for (size_t i = 0; i < record->unavailable_count; i++)
        if (strcmp(record->unavailable[i].figure, figure) == 0)
            return record->unavailable[i].reason;
    return NULL;
}
