/* A decoded and validated record. It mirrors docs/record-format.md key for key:
 *
 *   record->unit.object, record->totals.cpu_ns, record->memory.heap_bytes     objects
 *   record->passes.rows, record->passes.name[i], record->cells.function[i]    tables
 *
 * record_fields.h lists the members. Every index is in range or ABSENT, a missing table has no
 * rows, and an include's parent comes before it, so a reader needs no checks of its own.
 *
 * A record and all that it points to belong to its parser. No string is copied, and all of it
 * is gone when that parser is used again. */
#pragma once

#include "lib/base/cost.h"
#include "lib/base/error.h"
#include "lib/record/json_parser.h"
#include "lib/record/outcome.h"
#include "lib/record/record_fields.h"

typedef const char *field_TEXT;
typedef int64_t field_AMOUNT, field_SIGNED, field_INSTANT, field_FLAG, field_PHASE, field_PASS,
    field_FUNCTION, field_PATH, field_CELL, field_INCLUDE, field_TEMPLATE, field_INSTANTIATION;

#define DECLARE_MEMBER(S, kind, key, presence) field_##kind key;
#define DECLARE_COLUMN(S, kind, key, presence) const field_##kind *key;
#define DECLARE_OBJECT(name, presence)                                                             \
    struct record_##name {                                                                         \
        FIELDS_##name(DECLARE_MEMBER, _)                                                           \
    };
#define DECLARE_TABLE(name)                                                                        \
    struct record_##name {                                                                         \
        size_t rows;                                                                               \
        FIELDS_##name(DECLARE_COLUMN, _)                                                           \
    };

RECORD_OBJECTS(DECLARE_OBJECT)
DECLARE_OBJECT(peak, NULLABLE)
DECLARE_OBJECT(period, NULLABLE)
DECLARE_OBJECT(phase, NULLABLE)
DECLARE_OBJECT(unavailable, NULLABLE)
RECORD_TABLES(DECLARE_TABLE)
DECLARE_TABLE(top_functions)

struct record_snapshot {
    struct record_period so_far, period;
    struct record_top_functions top_functions;
    FIELDS_snapshot(DECLARE_MEMBER, _)
};

struct record_strings {
    size_t count;
    const char *const *at;
};

#define OBJECT_MEMBER(name, presence) struct record_##name name;
#define TABLE_MEMBER(name) struct record_##name name;

struct record {
    enum unit_status status;
    int64_t start_unix_ns;
    RECORD_OBJECTS(OBJECT_MEMBER)
    RECORD_TABLES(TABLE_MEMBER)
    struct record_peak peak; /* `memory.peak` */
    struct last_seen last;
    struct record_strings flags, files;

    size_t phase_count, snapshot_count, unavailable_count;
    const struct record_phase *phases;
    const struct record_snapshot *snapshots;
    const struct record_unavailable *unavailable;
};

/* Decodes JSON, which PARSER has just made. The error says which key is wrong and how. It is
 * ERROR_FOREIGN if the document does not claim to be a record. */
const struct record *record_decode(struct json_parser *parser, struct json_value json,
                                   GError **error);
