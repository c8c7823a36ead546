up: up {value}
down: down {value}
with_unit: "{value} {unit}"
labelled: "{value} ({labels})"
total: total
missing: not available
