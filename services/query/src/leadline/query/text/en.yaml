# Labels and readings
hour: hour
day: day
week: week
month: month
quarter: quarter
year: year
time: time
usually: usually {function}
total_word: total
count: number of {things}
count_rows: number of rows of {things}
count_through: number of {things} with {rows}
count_distinct: number of distinct {things}
sum: total {field}
avg: average {field}
min: minimum {field}
max: maximum {field}
median: median {field}
last: "{field}"
grouped: "{metrics} by {groups}"
filtered: "{question} where {filters}"
during: "{question} {time} {period}"
top: "{question}, top {count}"
bottom: "{question}, bottom {count}"
first: "{question}, first {count}"
comma_clause: "; "
period_by: "{period}, by {time}"
by_time: dated by {time}
by_this_time: "{question} based on {time}"
many_values: "{first} or one of {count} others"
op_in: "{field} is {values}"
op_not_in: "{field} is not {values}"
op_gt: "{field} is over {values}"
op_gte: "{field} is at least {values}"
op_lt: "{field} is under {values}"
op_lte: "{field} is at most {values}"
op_between: "{field} is between {low} and {high}"
op_contains: "{field} contains {values}"
op_is_null: "{field} is missing"
op_not_null: "{field} is present"

# Definitions
define_count_rows: the number of rows in {table}
define_count: the number of rows with a value in {origin}
define_count_distinct: the number of different values in {origin}
define_count_through: the number of different {things} in {table}
define_sum: the sum of {origin}
define_avg: the average of {origin}
define_min: the least of {origin}
define_max: the greatest of {origin}
define_median: the median of {origin}
define_last: the sum of {origin} at the latest time in each period, and never over time
define_per: "{definition}, for each {unit}"
define_average_per: "{definition}, for each {unit}, averaged over the period"
standing_for: "{label} [{definition}]"
described: "{definition}. {description}"

# Notes
truncated: Only the first {shown} of {total} rows are shown.
tied_at_cut: Others tie with the last row shown.
only_with_rows: Only groups with at least one {rows} are ranked.
by_currency: Amounts in different currencies are not added together.
no_data_then: There is no data for that period.
outside_data: The data runs from {first} to {last}, and has nothing in this period.
in_progress: This period is not over. The data reaches {last}.
last_bucket_in_progress: The last {unit} is not over. The data reaches {last}.
data_ends: The data ends on {last}, before the end of the period.
data_begins: The data begins on {first}, after the start of the period.
partial_buckets: The period begins or ends partway through a {unit}, so that {unit} is incomplete.
value_corrected: No {field} is spelled '{value}', so {stored} was used.
value_absent: No row has the {field} '{value}'.

# Clarifications
quoted: “{text}”
unknown_words: I did not understand {words}.
try_these: "These questions work:"
tie: That can be read in more than one way. Which do you mean?
too_long: Without a language model, a question can have at most {limit} words.
cannot_combine: I know these words, but not what they ask for together.
nothing_to_measure: I could not tell what to count or measure.
listing: That asks for a list of rows, and I can count and measure them.
two_periods: That names more than one period. Ask about one at a time.
two_grains: That names more than one unit of time. Choose one.
unclear_scope: I could not tell what each condition applies to. Ask about one thing at a time.
rank_within_group: That ranks within each group. Ask about one group at a time.
not_summed: Adding up {field} would not mean anything. Ask for its average, or say “sum of” if you do want that.

# Queries that cannot be run
unknown_field: The model has no '{name}'.
unknown_field_near: The model has no '{name}'. Did you mean {near}?
unknown_metric_near: There is no metric '{name}'. Did you mean {near}?
unknown_function: There is no function '{name}'. Use {options}.
unknown_period: "'{name}' is not a period that I can read. Try 'last month', 'Q3 2024', or a start and an end."
ambiguous_field: "'{name}' could be {options}. Name one."
ambiguous_period: "'{name}' could be {options}. Give the dates as YYYY-MM-DD."
mismatched_field: "{name} is not the same thing for all of these metrics. Ask about them one at a time."
unreachable: One {table} does not have a single {field}, so this would count some rows twice or not at all.
no_identity: "{table} has no key or display name in the model, so its rows cannot be told apart."
not_a_time: "{field} is not a time."
not_a_measure: "{field} is not a measure, so it can be counted but not added up or averaged."
no_default_aggregate: Say what to compute for {field}, such as its maximum or its average.
would_repeat: "{field} would be repeated for each {table}. Measure it on its own table."
repeated_measure: "{field} is repeated on every row of one {within}, so adding or averaging the rows would overstate it."
mixed_currencies: These metrics cannot all be split by {field}. Filter to one currency, or ask about them one at a time.
cannot_average: "{metric} has `per`, which is only for counts and sums."
finer_than_metric: This metric is defined for a longer unit of time than the one asked for.
no_time: The {table} table has no date, so it cannot be limited to a period or shown over time.
which_time: "Which date of the {table} do you mean: {options}?"
only_whole_days: "{field} has no time of day."
only_whole_years: "{field} holds only years."
wrong_operator: "'{op}' does not apply to {field}."
expects_date: "{field} takes dates as YYYY-MM-DD, and not {values}."
expects_number: "{field} takes numbers, and not {values}."
expects_boolean: "{field} takes true or false, and not {values}."
bad_formula: "'{name}' is not a metric. Use a metric's name, count(table), or a function such as sum(table.measure)."
formula_too_long: A formula can have at most {limit} parts.
arithmetic_on_time: A date cannot be part of a formula.
circular_metric: "'{name}' is defined in terms of itself."
repeated_column: A metric or a dimension is listed twice.
bad_order: "'{name}' is not in the query. Order by {options}."
