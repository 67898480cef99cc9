#include "plugin/front_end/includes.h"

#include "plugin/account/files.h"
#include "plugin/account/meter.h"
#include "plugin/account/timeline.h"
#include "plugin/arguments.h"
#include "plugin/base/pool.h"

include_list includes;

struct include_row *includes_row(struct include_row *parent, const char *file, bool system)
{
    static struct include_row *first_root;
    struct include_row **first = parent ? &parent->first_child : &first_root;
    int64_t file_index = files_index(file);

    struct include_row *row = *first;
    while (row && row->file != file_index)
        row = row->next_sibling;
    if (!row) {
        row = pool_take(sizeof *row);
        *row = (struct include_row){.file = file_index,
                                    .index = (int64_t)includes.count,
                                    .parent = parent,
                                    .next_sibling = *first};
        LIST_ADD(includes) = *first = row;
    }
    row->system |= system; /* `#pragma GCC system_header` says so after the file has begun */
    return row;
}

struct open_header {
    const struct include_row *row;
    int64_t since_ns;
};

void includes_reading(const struct include_row *row)
{
    static LIST(struct open_header) open;
    if (!arguments.full_detail)
        return;

    for (; open.count; open.count--) {
        const struct open_header *top = &LIST_LAST(open);
        if (row && top->row == row)
            return;
        if (row && top->row == row->parent)
            break;
        timeline_add_span(&timeline.includes, top->row, NULL, top->since_ns);
    }
    if (row && row->parent)
        LIST_ADD(open) = (struct open_header){row, meter_now_ns()};
}
