unknown_pack: "There is no metric pack '{name}'. There are {options}."
unknown_role: "This pack has no role '{name}'. It has {options}."
unknown_candidate: "'{value}' cannot be the {role}. Give {options}."
nothing: nothing
unknown_exclusion: "There is no exclusion '{name}' with these roles. Propose the pack to list them."
unused_filter: "The filter on {field} fits none of this pack's tables: {reason}"
no_metrics: "None of this pack's metrics can be made. {reason}"

each_row: each row
row: row of {table}
in_table: "{name} ({table})"
product: "{quantity} × {price}"
size_of: absolute {name}
rows_where: rows where {test}
not_refunded: rows that are not refunds
first_row: the first counted row of {table} for each {person}

test_in: "{field} is {values}"
test_not_in: "{field} is not {values}"
test_lt: "{field} is negative"
test_starts_with: "{field} starts with {values}"
test_not_null: "{field} is set"

leaves_out: "Leaves out rows where {tests}."
only_refunds: "Counts rows where {tests}."
only_filtered: "Counts only rows that pass the given filters on {fields}."
begins_first: They begin at their first counted row, whose attributes they keep.
begins_at: They begin at their {field}.
space: " "

needs_role: "It needs a column for: {role}."
needs_metric: It needs {metric}.
needs_refunds: No refunded status, flag or negative amount was found.
needs_column: "{role} must be a stored column, in a table that has a time."
needs_one_source: Its rows and the users must both be in files, or both in the database.

replaced: Replaces your own metric {name}. The earlier version of the model is kept.
earlier: earlier {name}
renamed: "Your metric {name} no longer answers to {names}."
unread_status: "No value of {field} was recognised as cancelled, unpaid or refunded. Check which to leave out."
now_left_out: "The {name} pack now also leaves out rows where {tests}."
now_counted: "The {name} pack counts the new rows where {tests}. To leave them out, apply it again."
unconfirmed: >-
  The database now has rows where {tests}, and the metric pack has not been told whether they count. An admin settles
  that with `leadline model redraft`, or by applying the pack again.
not_refreshed: "The {name} pack could not be checked against the new rows. Apply it again. {reason}"
