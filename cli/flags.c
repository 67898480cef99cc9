#include <glob.h>
#include <stdio.h>
#include <string.h>

#include "cli/common/command.h"

enum { OLDEST_GCC = 11 };

/* Runs COMPILER with OPTION on an empty C file. TEXT receives what it printed if it succeeded, and
 * otherwise what went wrong. */
static bool try_compiler(char **compiler, const char *option, char **text)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **word = compiler; *word; word++)
        g_strv_builder_add(builder, *word);
    const char *const arguments[] = {option, "-E", "-x", "c", "/dev/null"};
    for (size_t i = 0; i < G_N_ELEMENTS(arguments); i++)
        g_strv_builder_add(builder, arguments[i]);
    g_auto(GStrv) argv = g_strv_builder_end(builder);

    g_autofree char *out = NULL;
    g_autofree char *err = NULL;
    g_autoptr(GError) error = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, &err, &status,
                      &error)) {
        *text = g_strdup(error->message);
        return false;
    }
    if (status == 0)
        *text = g_steal_pointer(&out);
    else
        *text = g_strndup(err, strcspn(err, "\n"));
    return status == 0;
}

/* The major version of a compiler that can load the plugin, or 0 after a complaint. */
static int gcc_version(char **compiler, const char *name)
{
    g_autofree char *macros = NULL;
    if (!try_compiler(compiler, "-dM", &macros)) {
        complain("cannot run %s: %s", name, macros);
        return 0;
    }
    const char *gnuc = strstr(macros, "#define __GNUC__ ");
    if (!gnuc || strstr(macros, "#define __clang__ ")) {
        complain("%s is not GCC, and only GCC can load the plugin", name);
        return 0;
    }
    int version = (int)g_ascii_strtoll(gnuc + strlen("#define __GNUC__ "), NULL, 10);
    if (version < OLDEST_GCC) {
        complain("%s is GCC %d, and passprof needs GCC %d or later", name, version, OLDEST_GCC);
        return 0;
    }
    return version;
}

static void add_matches(GPtrArray *plugins, const char *directory, const char *pattern)
{
    g_autofree char *literal = g_regex_escape_string(directory, -1);
    g_autofree char *whole = g_build_filename(literal, pattern, NULL);
    glob_t found;
    if (glob(whole, 0, NULL, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc; i++)
            g_ptr_array_add(plugins, g_canonicalize_filename(found.gl_pathv[i], NULL));
    globfree(&found);
}

/* What may follow -fplugin=, best first: the plugins that were built or installed with this
 * program, and then the name under which GCC looks in its own directory. */
static GPtrArray *find_plugins(void)
{
    GPtrArray *plugins = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    if (program) {
        g_autofree char *directory = g_path_get_dirname(program);
        add_matches(plugins, directory, "passprof.so");
        add_matches(plugins, directory, "../lib/passprof/*/passprof.so");
    }
    g_ptr_array_add(plugins, g_strdup("passprof"));
    return plugins;
}

/* Build systems hand CFLAGS to a shell. */
static enum exit_status print_flag(const char *flag)
{
    bool is_plain = g_regex_match_simple("^[-\\w=/.+,:@\\x80-\\xff]+$", flag, G_REGEX_RAW, 0);
    g_autofree char *word = is_plain ? g_strdup(flag) : g_shell_quote(flag);
    if (puts(word) == EOF || fflush(stdout) != 0)
        return complain("cannot write to standard output");
    return EXIT_FINE;
}

static enum exit_status advise(char **compiler)
{
    g_autofree char *name = g_strjoinv(" ", compiler);
    int version = gcc_version(compiler, name);
    if (version == 0)
        return EXIT_TROUBLE;

    g_autoptr(GPtrArray) plugins = find_plugins();
    g_autofree char *first_refusal = NULL;
    for (guint i = 0; i < plugins->len; i++) {
        g_autofree char *flag = g_strconcat("-fplugin=", g_ptr_array_index(plugins, i), NULL);
        g_autofree char *text = NULL;
        if (try_compiler(compiler, flag, &text))
            return print_flag(flag);
        if (!first_refusal)
            first_refusal = g_steal_pointer(&text);
    }
    complain("%s cannot load the plugin: %s", name, first_refusal);
    g_autofree char *quoted = g_shell_quote(name);
    return complain("build one for it in passprof's sources with `make GCC=%s BUILD=build-%d`. "
                    "Then add `install` to that command, or use build-%d/passprof",
                    strchr(name, ' ') ? quoted : name, version, version);
}

static enum exit_status run(char **argv)
{
    g_auto(GStrv) compiler = command_parse(&flags_command, argv, NULL);
    if (!compiler)
        return EXIT_TROUBLE;
    if (compiler[0] && (compiler[1] || g_file_test(compiler[0], G_FILE_TEST_EXISTS)))
        return advise(compiler);

    /* One word may be a whole command, as CC="ccache gcc" is. */
    const char *command = compiler[0] ? compiler[0] : g_getenv("CC");
    if (!compiler[0] && (!command || !command[0]))
        command = "gcc";
    g_auto(GStrv) words = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_shell_parse_argv(command, NULL, &words, &error))
        return complain("'%s' is not a compiler's command: %s", command, error->message);
    return advise(words);
}

const struct command flags_command = {
    .name = "flags",
    .operands = "[COMPILER]",
    .summary = "Print what to add to CFLAGS for a compiler",
    .description = "Prints the flag that makes COMPILER record its work, or says why it cannot.\n"
                   "COMPILER is $CC, or else gcc. With -flto, put the flag on the link line too.",
    .examples = "  make CFLAGS=\"-O2 $(passprof flags)\"\n"
                "  CXXFLAGS=$(passprof flags g++-14) CXX=g++-14 cmake -B build\n",
    .min_operands = 0,
    .max_operands = -1,
    .run = run,
};
