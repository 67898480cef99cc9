# Sources that several of this directory's tests compile.

set INPUTS $HERE/inputs
set ALWAYS_COLLECT {--param ggc-min-heapsize=0 --param ggc-min-expand=0}

proc one_function {path {name f}} {
    write_file $path "int ${name}(int a) { return a + 1; }\n"
}

proc main_calling {path name} {
    write_file $path "int ${name}(int);\nint main(int c, char **v) { return ${name}(c) + !v; }\n"
}

# TEMPLATE once for each number from FIRST to LAST, with that number for @ and one less for ^.
proc repeated {first last template} {
    set text ""
    for {set n $first} {$n <= $last} {incr n} {
        append text [string map [list @ $n ^ [expr {$n - 1}]] $template] \n
    }
    return $text
}

proc small_functions {first last} {
    repeated $first $last {int small@(int a, int b) { return a > @ ? a * @ + b : b - @; }}
}

# `hog` inlines a tree of 2^DEPTH calls, all in one run of the early inliner.
proc flatten_explosion {depth} {
    string cat "void leaf(int);\nstatic void level0(int a) { leaf(a); leaf(a + 1); }\n" \
        [repeated 1 $depth {static void level@(int a) { level^(a); level^(a + @); }}] \
        "__attribute__((flatten)) void hog(int a) { level${depth}(a); }\n"
}

# The option that loads a plugin which runs STATEMENT after passprof's last event, if it comes first.
proc last_word_plugin {statement} {
    must cc -shared -fPIC -I[must $::GCC -print-file-name=plugin]/include -DLAST_WORD=$statement \
        $::INPUTS/last-word.c -o last-word.so
    return -fplugin=[pwd]/last-word.so
}

# The plugin's status file, as a dict. The offsets are those of version 1, which must not move.
proc status_file {path} {
    binary scan [read_file $path binary] {@20 n @68 n m m m m m @124 n} \
        state crash_cause cpu_ns peak_rss_bytes collections wall_ns ggc_bytes seen_ms
    foreach name {state crash_cause cpu_ns peak_rss_bytes collections wall_ns ggc_bytes seen_ms} {
        dict set fields $name [set $name]
    }
    return $fields
}
