/* What the page shows when a unit, function, pass, header or template is clicked. */
#ifndef PASSPROF_RENDER_HTML_DETAILS_H
#define PASSPROF_RENDER_HTML_DETAILS_H

#include "lib/analysis/project.h"
#include "render/html/encoder.h"

/* The rows of the document's functions, passes, headers and templates are its subjects. */
struct subjects;
struct subjects *subjects_new(const struct document *document);
void subjects_free(struct subjects *subjects);
/* Notes what each subject costs in one unit, whose sums ALONE holds. Any thread may call it. */
void subjects_add_unit(struct subjects *subjects, const struct project *alone);
void encode_subjects(struct encoder *encoder, const struct subjects *subjects,
                     json_object *details);

struct unit_details;
struct unit_details *unit_details_new(const struct document *document);
void unit_details_free(struct unit_details *units);
/* Any thread may call it. */
void unit_details_add(struct unit_details *units, const struct unit *unit,
                      const struct record *record, const struct project *alone);
void encode_unit_details(struct encoder *encoder, struct unit_details *units, json_object *details);

/* The tables that ALONE needs. */
#define DETAIL_TABLES                                                                              \
    (PROJECT_TABLE(TABLE_PASSES) | PROJECT_TABLE(TABLE_FUNCTIONS) | PROJECT_TABLE(TABLE_HEADERS) | \
     PROJECT_TABLE(TABLE_TEMPLATES))

/* The rows of a table in the page, unless --top says otherwise. */
enum { PAGE_ROWS = 2000 };

#endif
