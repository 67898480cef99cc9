# Writes compatibility.h's needed_symbols as C. It reads `nm -P` of what cc1 exports, and then of
# the adapter before its references are made weak. Those that gcc.h declares weak are left out, as
# the adapter tests them itself.

BEGIN { print "#include \"plugin/compatibility.h\"" }

$2 != "U" { in_cc1[$1] = 1 }

# Other names are the linker's own, such as _GLOBAL_OFFSET_TABLE_.
$2 == "U" && $1 ~ /^([a-z]|_Z)/ {
    printf "extern const char symbol%d[] __asm__(\"%s\") __attribute__((weak));\n", NR, $1
    rows = rows sprintf("    {\"%s\", symbol%d, %s},\n", $1, NR, ($1 in in_cc1) ? "false" : "true")
}

END { print "const struct needed_symbol needed_symbols[] = {\n" rows "    {0},\n};" }
