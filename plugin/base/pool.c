#include "plugin/base/pool.h"

#include "plugin/base/list.h"

#include <libiberty.h>
#include <string.h>

enum { BLOCK_BYTES = 64 * 1024, ALIGNMENT = 8 };

void *pool_take(size_t size)
{
    static LIST(char *) blocks;
    static char *next;
    static size_t left;
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!next || size > left) {
        left = size > BLOCK_BYTES ? size : BLOCK_BYTES;
        next = LIST_ADD(blocks) = xmalloc(left);
    }
    next += size;
    left -= size;
    return memset(next - size, 0, size);
}

char *pool_copy(const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(pool_take(size), text, size);
}
