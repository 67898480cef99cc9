# Makes a record's phases and passes add up to its totals again, after a test has set those.

def fitted($total):
  add as $sum
  | if $sum == $total then .
    else (if $sum > 0 then map(. / $sum * $total | floor) else . end) | .[0] += $total - add end;

def balanced:
  if .phases and .passes then
    reduce ("cpu_ns", "wall_ns", "ggc_bytes", "collections") as $key (.;
      .totals[$key] as $total
      | ([.phases[][$key]] | fitted($total)) as $figures
      | .phases |= [to_entries[] | .value[$key] = $figures[.key] | .value]
      | if .passes[$key] then .passes[$key] |= fitted($total) else . end)
  else . end;
