comma: ", "
and: " and "
or: " or "
space: " "
no_value: (none)
yes: "yes"
no: "no"
one_value: "{metric}: {value}."
one_row: "{group}: {values}."
metric_value: "{metric} {value}"
no_rows: No rows match.
highest: "{metric} is highest for {group}, at {value}."
lowest: "{metric} is lowest for {group}, at {value}."
series: "{metric} went from {first} ({first_time}) to {last} ({last_time})."
peak: "The peak was {value} ({time})."
row_count: "The result has {count} rows."
from_to: "{start} to {end}"
from: from {start}
through: through {end}
rows_shown: Here are {count} rows.
points: "{value} percentage points"
