up: up {value}
down: down {value}
with_unit: "{value} {unit}"
labelled: "{value} ({labels})"
working: "= {expression}"
total: total
missing: not available
