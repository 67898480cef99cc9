/* Reads a file, gzipped or not, in pieces. Unlike gzread() it tells where each gzip member begins,
 * so that one line of a bundle can be read again without those before it. */
#ifndef PASSPROF_LIB_GZIP_READER_H
#define PASSPROF_LIB_GZIP_READER_H

#include "lib/base/cost.h"
#include "lib/base/error.h"

/* How zlib is asked for the gzip format. */
#define GZIP_WINDOW_BITS (15 + 16)

struct gzip_reader;

struct piece {
    const char *next, *end;
    /* From where gzip_reader_open() would give this piece first, or ABSENT. */
    int64_t offset;
    bool is_plain; /* any later byte of the piece has an offset too */
};

struct gzip_reader *gzip_reader_open(const char *path, int64_t offset, GError **error);
void gzip_reader_close(struct gzip_reader *reader);

/* PIECE lasts until the next call. Returns false at the end, and sets ERROR if the file is cut
 * short, is corrupt, or inflates past the limit of limits.h. */
bool gzip_reader_next(struct gzip_reader *reader, struct piece *piece, GError **error);

#endif
