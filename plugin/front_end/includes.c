#include "plugin/front_end/includes.h"

#include "plugin/account/files.h"
#include "plugin/account/meter.h"
#include "plugin/account/timeline.h"
#include "plugin/arguments.h"
#include "plugin/base/map.h"

struct include_entry {
    struct pair parent_and_file;
    struct include_row row;
    bool is_listed;
};

include_list includes;

struct include_row *includes_row(struct include_row *parent, const char *file, bool system)
{
    static struct map entries;
    struct pair key = {parent ? parent->index : UNKNOWN, files_index(file)};
    struct include_entry *entry = map_by_pair(&entries, key, sizeof *entry);
    struct include_row *row = &entry->row;
    if (!entry->is_listed) {
        *row = (struct include_row){
            .file = key.second, .index = (int64_t)includes.count, .parent = parent};
        LIST_ADD(includes) = row;
        entry->is_listed = true;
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
