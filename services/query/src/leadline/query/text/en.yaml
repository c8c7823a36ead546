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
latest: "{question}, latest {count}"
earliest: "{question}, earliest {count}"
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
op_contains: '{field} contains "{values}"'
op_is_null: "{field} is missing"
op_not_null: "{field} is present"
project: project
percentile: p{percent} {field}
share: share of {subject}
running: running total of {subject}
cumulative: all-time total of {subject}
rolling: "{detail}-day rolling {subject}"
average: average {subject} per {detail}
per: average {subject} per {detail}
retention: "{unit} {number} {subject}"
ltv: "{number}-{unit} {subject}"
step: "{subject}"
conversion: "{subject} conversion"
duration: duration
in_unit: "{subject}"
in_period: "{subject} ({detail})"
change: change in {subject}
change_rate: rate of change in {subject}
takes_an_age: "{name}(7) is one age; {name} alone is the whole cohort table"
takes_a_step: "{name}(2) is one step; {name} alone is every step and the conversion"
list_of: list {things}
versus: "{question} vs {period}"
against: " against "
within_each: "{question} within each {groups}"
previous_period: the previous period
previous_day: the day before
previous_week: the week before
previous_month: the month before
previous_quarter: the quarter before
previous_year: the year before
op_not_contains: "{field} does not contain \"{values}\""
op_starts_with: "{field} starts with \"{values}\""
op_ends_with: "{field} ends with \"{values}\""
op_in_segment: segment is {segment}
op_not_in_segment: segment is not {segment}
has: the {thing} has {rows}
lacks: the {thing} has no {rows}
has_such: the {thing}'s {rows} qualify
lacks_such: the {thing}'s {rows} do not qualify
with_details: "{text} ({details})"
written_sql: SQL as written, on the tables and rows that you may see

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
define_average_per: "{definition}, for each {unit}, averaged over those that are over"
standing_for: "{label} [{definition}]"
described: "{definition}. {description}"
define_percentile: the {fraction} quantile of {origin}, interpolated
define_converted: "{definition}, converted to {currency} at the declared rates"
define_share: "{definition}, divided by its total"
define_rolling: "{definition}, over the {days} days up to the end of each period"
define_running: "{definition}, from the start of the period"
define_cumulative: "{definition}, from the start of the data"
define_retention: of the {things} for whom that {unit} is over, the share with {rows} in {unit} {number} after their first
define_ltv: "{value} in the first {number} {unit}s, for each of the {things} who are that old"
define_reaching: "{definition}, counting those for which {total} is at least {least} in the same period and group"
count_with: "{things} with {subject} of at least {least}"
define_entry: the number of {things} who did “{steps}”
define_step: the number of {things} who did {steps}, in that order and within {hours} hours of the first time they began
define_conversion: the last step divided by the first

# Notes
truncated: Only the first {shown} of {total} rows are shown.
tied_at_cut: Others tie with the last row shown.
only_with_rows: Only groups with at least one {rows} are ranked.
only_groups_with_rows: Only groups with at least one {rows} are listed.
by_currency: Amounts in different currencies are not added together.
no_data_then: There is no data for that period.
outside_data: The data runs from {first} to {last}, and has nothing in this period.
in_progress: This period is not over. The data reaches {last}.
last_bucket_in_progress: The last {unit} is not over. The data reaches {last}.
data_ends: The data ends on {last}, before the end of the period.
data_begins: The data begins on {first}, after the start of the period.
partial_buckets: The period begins or ends partway through a {unit}, so that {unit} is incomplete.
value_corrected: No {field} is spelled '{value}', so {stored} was used.
value_widened: It could not be checked in time whether any {field} is spelled '{value}', so {stored} was included too.
value_absent: No row has the {field} '{value}'.
cut_alike: The data stops partway through one period, so all of them are cut at the same point.
days_without_twin: Each day is set beside the same date. A date that only the compared period has, such as 29 February, is left out.
compared_before_data: The data begins on {first}, so it does not cover all of {period}.
too_young: Those too recent to have reached an age are left out of it.
wall_clock: "These have no time zone, and are taken to be in {zone} already: {fields}. If they are not, set `stored_in` for them."
own_rows: This covers only the rows that you may see.
name_corrected: "'{wrong}' was read as {right}."
as_chosen_before: This could be read in more than one way. It was read as you chose before.
word_as_chosen: “{wrong}” was read as “{right}”, as you chose before.
read_by_model: A language model read this question, and two of its readings agreed. Check how it was understood.
sql_by_model: A language model wrote this SQL, and two of its attempts agreed. It does not use the metrics' definitions.
of_project: "{project}: {note}"
project_failed: "{project} could not answer: {reason}"
other_columns: Its result has other columns than the rest.
across_projects: "Across {count} projects:"
not_comparable: "The projects' amounts are in different units, and cannot be added or ranked ({units})."
not_totalled: Distinct counts, averages and ratios are not added across projects.

# Clarifications
quoted: “{text}”
unknown_words: I did not understand {words}.
try_these: "These questions work:"
tie: That can be read in more than one way. Which do you mean?
too_long: Without a language model, a question can have at most {limit} words.
cannot_combine: I know these words, but not what they ask for together.
nothing_to_measure: I could not tell what to count or measure.
two_periods: I could not tell what each period applies to.
two_grains: That names more than one unit of time. Choose one.
unclear_scope: I could not tell what each condition applies to. Ask about one thing at a time.
rows_or_things: One of these has several rows, and I could not tell whether the condition is about a row or about their total.
state_over_time: The data says who is active now, and not who was active then. Name the rows that show activity, or the date to go by.
other_age: The model counts this metric's ages in another unit. Ask in that unit, or add a metric with this one.
threshold_of_what: I could not tell what that number applies to. Name it, as in "who spent over 50" or "with orders over 50".
who_or_rows: I could not tell whether the condition picks the people or their rows. Say "who have … orders" for the people.
share_of_what: I could not tell what the share is of. Say what to break it down by, or name one value.
not_summed: Adding up {field} would not mean anything. Ask for its average, or say “sum of” if you do want that.
did_you_mean: "Did you mean:"
undefined_metric: This project's model defines no metric called {words}, so nothing was queried.
undefined_activity: This project's model does not define the activity “{name}”, so nothing was queried. Ask about its dates instead.
nothing_before: That follows up on a question, and there is none before it.
model_cut_off: The model's reply was cut off at its length limit.
model_no_room: The question and its table do not fit in {tokens} tokens. An administrator can raise LEADLINE_MAX_INPUT_TOKENS.
model_gave_up: "The model wrote no query that works. {reason}"
no_agreement: The model's readings of this question gave different results. Ask it more exactly.
was_tried: "This query was tried: {query}\nIt failed: {error}"

# Queries that cannot be run
unknown_field: The model has no '{name}'.
unknown_field_near: The model has no '{name}'. Did you mean {near}?
unknown_metric_near: There is no metric '{name}'. Did you mean {near}?
unknown_function: There is no function '{name}'. Use {options}.
unknown_period: "'{name}' is not a period that I can read. Try 'last month', 'Q3 2024', or a start and an end."
ambiguous_field: "'{name}' could be {options}. Name one."
ambiguous_period: "'{name}' could be {options}. Give the dates as YYYY-MM-DD."
mismatched_field: "{name} is not the same thing for all of these metrics. Ask about them one at a time."
value_elsewhere: No {table} is known to have the {field} {values}. That value is in {other}.
unreachable: One {table} does not have a single {field}, so this would count some rows twice or not at all.
no_identity: "{table} has no key or display name in the model, so its rows cannot be told apart."
not_a_duration: Only a duration with a known unit can be given in seconds, minutes or hours.
not_a_time: "{field} is not a time."
not_a_measure: "{field} is not a measure, so it can be counted but not added up or averaged."
no_default_aggregate: Say what to compute for {field}, such as its maximum or its average.
would_repeat: "{field} would be repeated for each {table}. Measure it on its own table."
repeated_measure: "{field} is repeated on every row of one {within}, so adding or averaging the rows would overstate it."
ratio_rows: "{field} is a ratio on each row, and the ratio of a total is not the mean of its rows. Define it from its parts, as in “define {field} as clicks divided by views”, or ask for its average."
unordered_rows: "{field} is a level, and nothing says which of the rows of one time came last. Add the time of day or the amount of each row to the data, or list the rows."
not_of_a_line: "{field} belongs to a whole {table}, and {other} to one of its lines, so they cannot be combined. Use a line's own amount, as in “define line revenue as quantity times price”."
not_of_an_entry: "{field} belongs to a whole account, and {other} to one of its entries. Ask for it by account or over time, or for the entries' own amounts."
both_directions: "{field} is money in on some rows and money out on others, so their total means nothing. Ask for it by {direction}, or for one {direction}."
unclosed_balance: An empty balance has no entry yet, or its entries' amounts do not lead from one balance to the next, so nothing says which came last. An entry may be missing.
unlike_rows: "You may see only some rows of {table}, by {field}, and {other} is not limited in the same way, so a figure made of both would be wrong. Name a {field} of yours in the question, or ask an admin to give both the same row filter."
mixed_currencies: These metrics cannot all be split by {field}. Filter to one currency, or ask about them one at a time.
left_out: "That metric leaves out the rows where {field} is {values}. Ask for their number, or for a total of their own."
cannot_average: Only a count or a sum can be averaged over units of time.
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
bad_order: "'{name}' is not among the query's metrics or groups: [{options}]."
sql_refused: "The SQL was refused: {reason}."
sql_failed: "The SQL failed: {reason}."
value_withheld: The database could not compute this from one of its values. An admin of the project can see which.
row_too_large: a row is larger than {limit} kB
unknown_segment: There is no segment '{name}' that you can use. It may have been deleted, or no longer be shared with you.
unclear_condition: I cannot read “{text}” as a condition. Try words such as “spent over 100 in the last 30 days”, “has no orders” or “country is Brazil”, joined by “and”.
period_of_which: It is unclear whether the period also holds for “{text}”. Give that condition a period of its own, or add “ever”.
denial_of_which: It is unclear whether the “not” also holds for “{text}”. Begin that condition with “has” or “has not”.
segment_of_what: "That could be said of more than one kind of thing: {options}. Begin with the one that you mean."
too_many_conditions: A definition can have {limit} conditions.
no_things: No table has a key, so there is nothing for a segment to pick.
not_on_a_datacenter: This project reads from a DataCenter, so segments, funnels and retention are defined there.
words_or_conditions: The definition in words and the typed conditions differ. Give only the one that you mean.
name_has_a_meaning: “{name}” is made only of words that already mean something in questions. Add a word of its own, such as “loyal” or “VIP”.
name_unusable: A question could not name “{name}”. Choose a few plain words.
name_in_use: "{owner} already has a segment called “{name}”."
segment_size: "{size} of {out_of} {things}, where {conditions}."
cut_file: "{name}-first-{shown}-of-{total}"
dated: "{time} is {days}"
not_dated: "{time} is not {days}"
own_event: "new {thing}"
event_of: "{rows} ({thing})"
own_funnel: funnel
own_retention: retention
funnel_still_open: Those who entered in the last {hours} hours may still take further steps.
not_a_join: "'{name}' must name a table and its join, as in orders.customer."
not_of_these_rows: This needs a plain count, sum or average of the {table} table.
funnel_things: Every step of a funnel must be about the same things, which need a key of one column.
mixed_units: An amount in {units} cannot be added to the other without a rate.
cannot_window: Only counts, sums, averages and the like can be accumulated over time.
cannot_share: Only a count or a sum has a share of a total.
needs_start: A comparison needs a period with a start, or a grain.
uneven_comparison: That step back is not a whole number of the series' units. Give a period, or another unit of time.

# Standing filters and default periods
standing_applied: 'As you asked earlier: "{text}". To drop it, say "forget {text}".'
standing_in_part: 'Only part of "{text}" applies here, as the reading shows. To drop it, say "forget {text}".'
standing_set_aside: '"{text}" is not applied here, since this question or a later request overrides it.'
standing_unreachable: '"{text}" is not applied here, since it has no one meaning for this data.'
standing_not_in_sql: '"{text}" cannot be added to written SQL, so it holds only if the SQL itself says so.'
standing_also: "rows where {condition} count too"
standing_freed: "{field} is not restricted"
standing_all_time: the period is all time unless a question names one
standing_period: the period is {period} unless a question names one
why_one_metric: To find why something moved, name one metric, and at most one period to compare with.
why_one_currency: These amounts are in several currencies. Ask about one of them.
why_of_what: "Name the metric and the period, as in: why did revenue drop yesterday?"
why_two_periods: "I can find why a metric moved between two periods, but not why two segments differ. To see both, ask for the metric by that dimension."
why_one_column: That metric has a column for each age or step. Name one, as in "day 7 retention".
nothing_to_report: This project has no metric that such a report could show. Name the metrics that you want.
report_of_a_list: A report is made of metrics. Name one, or ask for this list in chat.
report_period: A report's period must be whole days, with a start, and at most ten years long.
report_baseline: A report's baseline must be whole days, and start before its period.
step_no_number: This metric is not a number, so it can only be shown in a `table` step.
report_no_finer: The data has no finer step than a {unit}, so a report covers a {unit} at least.
step_one_column: That metric has a column for each age or step. Name one, as in "day 7 retention", or make the step a table.
