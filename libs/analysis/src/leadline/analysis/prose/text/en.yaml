up: up {value}
down: down {value}
points: "{value} percentage points"
with_unit: "{value} {unit}"
labelled: "{value} ({labels})"
total: total
missing: not available
