#include "lib/store/files/embedded.h"

#include <fcntl.h>
#include <gelf.h>
#include <glib.h>
#include <string.h>
#include <unistd.h>

#include "passprof/format.h"

/* Read, not mapped: a running build may truncate the file, and a mapping would then fault. */
static Elf *begin(int descriptor)
{
    static gsize initialised;
    if (g_once_init_enter(&initialised)) {
        elf_version(EV_CURRENT);
        g_once_init_leave(&initialised, 1);
    }
    return elf_begin(descriptor, ELF_C_READ, NULL);
}

static const Elf_Data *contents(Elf_Scn *section)
{
    const Elf_Data *data = section ? elf_getdata(section, NULL) : NULL;
    return data && data->d_buf && data->d_size ? data : NULL;
}

static void visit_lines(const Elf_Data *data, const char *member,
                        const struct embedded_visitor *visitor)
{
    const char *end = (const char *)data->d_buf + data->d_size;
    for (const char *line = data->d_buf; line < end;) {
        if (*line == '\n' || *line == '\0') { /* `ld -r` may pad between records */
            line++;
            continue;
        }
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        size_t length = (size_t)((newline ? newline : end) - line);
        visitor->record(visitor->context, member, line, length);
        line += length;
    }
}

/* The name of the one source that the object was made from, or "". It is NULL if there are several:
 * `ld -r` leaves a file symbol for each of its inputs, which have records of their own. */
static const char *only_source(Elf *elf, Elf_Scn *symbols)
{
    Elf_Data *data = symbols ? elf_getdata(symbols, NULL) : NULL;
    const char *name = NULL;
    int files = 0;
    GElf_Shdr header;
    GElf_Sym symbol;
    for (int i = 0; data && files < 2 && gelf_getsym(data, i, &symbol); i++)
        if (GELF_ST_TYPE(symbol.st_info) == STT_FILE && ++files && gelf_getshdr(symbols, &header))
            name = elf_strptr(elf, header.sh_link, symbol.st_name);
    return files > 1 ? NULL : name ? name : "";
}

/* With -fno-ident no compiler signs the object, and only its source tells it from assembly. */
static bool was_compiled_by_gcc(Elf_Scn *comment, const char *source)
{
    const Elf_Data *data = contents(comment);
    if (data)
        return memmem(data->d_buf, data->d_size, "GCC:", strlen("GCC:"));
    static const char *const extensions[] = {".c", ".cc",  ".cpp", ".cxx", ".c++",
                                             ".f", ".f90", ".f95", ".f03", ".f08"};
    const char *extension = strrchr(source, '.');
    for (size_t i = 0; extension && i < G_N_ELEMENTS(extensions); i++)
        if (g_ascii_strcasecmp(extension, extensions[i]) == 0)
            return true;
    return false;
}

static void visit_object(Elf *elf, const char *member, const struct embedded_visitor *visitor)
{
    GElf_Ehdr file_header;
    size_t names = 0;
    if (!gelf_getehdr(elf, &file_header) || file_header.e_type != ET_REL ||
        elf_getshdrstrndx(elf, &names) != 0)
        return;

    Elf_Scn *comment = NULL;
    Elf_Scn *symbols = NULL;
    bool has_records = false;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        GElf_Shdr header;
        if (!gelf_getshdr(section, &header))
            continue;
        if (header.sh_type == SHT_SYMTAB)
            symbols = section;
        if (header.sh_type != SHT_PROGBITS || header.sh_flags & SHF_ALLOC)
            continue;
        const char *name = elf_strptr(elf, names, header.sh_name);
        if (g_strcmp0(name, ".comment") == 0)
            comment = section;
        if (g_strcmp0(name, PASSPROF_SECTION_NAME) == 0 && contents(section)) {
            visit_lines(contents(section), member, visitor);
            has_records = true;
        }
    }
    const char *source = has_records || !visitor->unmeasured ? NULL : only_source(elf, symbols);
    if (source && was_compiled_by_gcc(comment, source))
        visitor->unmeasured(visitor->context, member);
}

static void visit_archive(int descriptor, Elf *archive, const struct embedded_visitor *visitor)
{
    Elf_Cmd command = ELF_C_READ;
    for (Elf *member; (member = elf_begin(descriptor, command, archive));) {
        const Elf_Arhdr *header = elf_getarhdr(member);
        if (header && elf_kind(member) == ELF_K_ELF)
            visit_object(member, header->ar_name, visitor);
        command = elf_next(member);
        elf_end(member);
    }
}

bool embedded_visit(const char *path, const struct embedded_visitor *visitor)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    Elf *elf = begin(descriptor);
    if (elf_kind(elf) == ELF_K_AR)
        visit_archive(descriptor, elf, visitor);
    else if (elf_kind(elf) == ELF_K_ELF)
        visit_object(elf, NULL, visitor);
    elf_end(elf);
    close(descriptor);
    return true;
}

bool is_object_or_archive(const char *path)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    Elf *elf = begin(descriptor);
    bool known = elf_kind(elf) != ELF_K_NONE;
    elf_end(elf);
    close(descriptor);
    return known;
}
