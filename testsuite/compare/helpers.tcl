# Builds to compare: real ones, and made-up ones whose times do not depend on this machine.

# build DIRECTORY {NAME TEXT ...} ?FLAG...?: writes DIRECTORY/src, and compiles it into
# DIRECTORY/obj with the absolute paths that a build system would use. Returns the latter.
proc build {directory files args} {
    set root [file normalize $directory]
    file mkdir $root/obj
    dict for {name text} $files {
        write_file $root/src/$name $text
    }
    foreach name [lsearch -all -inline -not [dict keys $files] *.h] {
        output_of [compile -I$root/src -ffile-prefix-map=$root=. {*}$args -c $root/src/$name \
                       -o $root/obj/[file rootname $name].o]
    }
    return $directory/obj
}

# made_up DIRECTORY COUNT ?FILTER?: records of u0.o, u1.o, ..., each passed through FILTER, which
# can use $i and inputs/edit.jq.
proc made_up {directory count {filter .}} {
    set model $::scratch_root/model/obj/model.o.passprof.json
    if {![file exists $model]} {
        build $::scratch_root/model {
            model.c "#include <stddef.h>\nint first(int *p, int n) { int s = 0; while (n--) s += p\[n\]; return s; }"
        } -O2
    }
    set program "include \"edit\"; include \"balanced\"; range($count) as \$i | unit(\$root; \$i)
                 | .start_unix_ns += [incr ::builds_made_up]e12 | $filter | balanced"
    set records [jq $program -L $::HERE/inputs -L $::HERE/../lib --arg root [file normalize $directory] $model]
    foreach record [split $records \n] {
        regexp {"object":"[^"]*/([^"/]*)"} $record - name
        write_file $directory/$name.passprof.json $record\n
    }
    return $directory
}

# Compares, checks the exit status, and leaves the result in result.json.
proc compared {name status args} {
    file delete result.json
    assert_result "$name: exits with $status" [passprof compare {*}$args -o result.json] $status
}

proc result {filter} {
    jq $filter result.json
}

# The regressions, as sorted "unit:metric".
proc regressed {} {
    result {[.regressions[] | "\(.unit):\(.metric)"] | sort | join(" ")}
}

proc problems {} {
    result {[.problems[] | "\(.side):\(.kind)"] | sort | join(" ")}
}

# "kind name" of the first cause of UNIT's regression in METRIC.
proc first_cause {unit metric} {
    result "first(.regressions\[\] | select(.unit == \"$unit\" and .metric == \"$metric\"))
            | .causes\[0\] | \"\\(.kind) \\(.name)\""
}
