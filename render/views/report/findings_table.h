/* The findings as a table of a report. */
#ifndef PASSPROF_RENDER_FINDINGS_TABLE_H
#define PASSPROF_RENDER_FINDINGS_TABLE_H

#include "lib/analysis/project.h"
#include "render/document/document.h"

/* Takes what findings_find() takes. */
struct table *document_add_findings(struct document *document, const struct project *project);

#endif
