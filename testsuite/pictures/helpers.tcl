set PAGE_TOOLS $TOP/scripts/page-tools

proc require_npm_package {name} {
    require node
    if {![file exists $::PAGE_TOOLS/node_modules/$name]} {
        skip "needs $name: run scripts/check-page --install"
    }
}

# Builds a small project in a new directory, and returns its path. ARGS are more flags for its C++
# unit, which is made to collect garbage.
proc sample_build {args} {
    set build [scratch]/build
    file mkdir $build/app $build/lib/deep/er "$build/odd <b>;dir 7"
    output_of [compile -O2 -c $::HERE/inputs/shapes.cc -o $build/app/shapes.o \
                   --param=ggc-min-heapsize=8192 --param=ggc-min-expand=30 {*}$args]
    foreach name {left right} {
        file copy $::HERE/inputs/twin.c $name.c
        output_of [compile -O1 -c $name.c -o $build/lib/deep/er/$name.o]
    }
    output_of [compile -O1 -S $::HERE/inputs/awkward.c -o "$build/odd <b>;dir 7/it's \"odd\".s"]
    # Without their source names, these functions go by their symbols.
    edit_record [lindex [glob $build/odd*/*.json] 0] del(.function_names)
    return $build
}

# The sum of FILTER over the records below DIRECTORY, without passprof's help.
proc sum_of_records {filter directory} {
    set records [lmap path [files_below $directory *.passprof.json] {file join $directory $path}]
    jq "map($filter) | add" -s {*}$records
}

# Replaces a record by what FILTER makes of it.
proc edit_record {path filter} {
    write_file $path [jq "include \"balanced\"; $filter | balanced" -L $::HERE/../lib $path]
}
