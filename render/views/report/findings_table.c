#include "render/views/report/findings_table.h"

#include "lib/advice/findings.h"

static const struct column columns[] = {
    {"kind", "Kind", COLUMN_TEXT, COLUMN_FOR_MACHINES},
    {"subject", "Subject", COLUMN_NAME, COLUMN_FOR_MACHINES},
    {"cpu_ns", "CPU", COLUMN_NS, COLUMN_FOR_MACHINES},
    {"message", "Finding", COLUMN_PROSE, 0},
    {"advice", "Try", COLUMN_PROSE, 0},
    {0},
};

struct table *document_add_findings(struct document *document, const struct project *project)
{
    struct table *table = document_add_table(document, "findings", "What to fix first", columns);
    table->shape = SHAPE_LIST;
    g_autoptr(GPtrArray) findings = findings_find(project);
    for (guint i = 0; i < findings->len; i++) {
        const struct finding *finding = g_ptr_array_index(findings, i);
        struct row *row = table_add_row(table);
        row_set_text(row, "kind", finding->kind);
        row_set_text(row, "subject", finding->subject);
        row_set_number(row, "cpu_ns", finding->cpu_ns);
        row_set_text(row, "message", finding->message);
        row_set_text(row, "advice", finding->advice);
    }
    if (findings->len == 0)
        table_add_note(table, "Nothing stands out: no single cause takes a large share.");
    return table;
}
