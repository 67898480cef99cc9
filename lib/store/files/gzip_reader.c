#include "lib/store/files/gzip_reader.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "lib/base/limits.h"

struct gzip_reader {
    int descriptor;
    bool is_gzip, is_in_member;
    z_stream inflater;
    int64_t first_offset, offset; /* of the first byte read, and of the next */
    uint64_t inflated;
    Bytef input[MIB / 16];
    Bytef output[MIB / 4];
};

struct gzip_reader *gzip_reader_open(const char *path, int64_t offset, GError **error)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        fail(error, "%s", g_strerror(errno));
        return NULL;
    }
    struct gzip_reader *reader = g_malloc(sizeof *reader);
    memset(reader, 0, offsetof(struct gzip_reader, input));
    reader->descriptor = descriptor;
    reader->first_offset = reader->offset = offset;
    reader->is_gzip = pread(descriptor, reader->input, 2, offset) == 2 &&
                      memcmp(reader->input, "\x1f\x8b", 2) == 0;
    if (inflateInit2(&reader->inflater, GZIP_WINDOW_BITS) != Z_OK)
        g_error("out of memory");
    return reader;
}

void gzip_reader_close(struct gzip_reader *reader)
{
    inflateEnd(&reader->inflater);
    close(reader->descriptor);
    g_free(reader);
}

static bool read_into(struct gzip_reader *reader, Bytef *buffer, size_t *size, GError **error)
{
    ssize_t got = pread(reader->descriptor, buffer, *size, reader->offset);
    if (got < 0)
        return fail(error, "%s", g_strerror(errno));
    if (got == 0 && reader->is_in_member)
        return fail(error, "its gzip data is cut short");
    reader->offset += got;
    *size = (size_t)got;
    return got > 0;
}

/* A piece never spans two members. */
static bool inflate_piece(struct gzip_reader *reader, size_t *size, int64_t *offset, GError **error)
{
    z_stream *inflater = &reader->inflater;
    inflater->next_out = reader->output;
    inflater->avail_out = sizeof reader->output;
    for (*offset = ABSENT, *size = 0; *size == 0;) {
        if (!reader->is_in_member) {
            *offset = reader->offset - inflater->avail_in;
            inflateReset(inflater);
        }
        reader->is_in_member |= inflater->avail_in > 0;
        int status = inflate(inflater, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
            return fail(error, "its gzip data is corrupt");
        reader->is_in_member &= status != Z_STREAM_END;
        *size = sizeof reader->output - inflater->avail_out;
        if (*size == 0 && inflater->avail_in == 0) {
            size_t got = sizeof reader->input;
            if (!read_into(reader, reader->input, &got, error))
                return false;
            inflater->next_in = reader->input;
            inflater->avail_in = (uInt)got;
        }
    }
    reader->inflated += *size;
    if (reader->inflated > GZIP_ALLOWANCE_BYTES &&
        reader->inflated / MAX_GZIP_RATIO > (uint64_t)(reader->offset - reader->first_offset))
        return fail(error, "it inflates to more than the limit of %d times its size",
                    MAX_GZIP_RATIO);
    return true;
}

bool gzip_reader_next(struct gzip_reader *reader, struct piece *piece, GError **error)
{
    size_t size = sizeof reader->output;
    int64_t offset = reader->offset;
    if (!(reader->is_gzip ? inflate_piece(reader, &size, &offset, error)
                          : read_into(reader, reader->output, &size, error)))
        return false;
    const char *start = (const char *)reader->output;
    *piece = (struct piece){start, start + size, offset, !reader->is_gzip};
    return true;
}
