# A rule
scoped: "{metric} ({scope})"
value_of: "{dimension}: {value}"
by_dimension: "{subject} by {dimension}"
by_hour: "{subject} by {hour}"
by_period: "{subject} in one {unit}"
rule_title: "When {subject} {condition}"
statement: "{subject} {condition}"
understood: "Alerts when {subject} {condition}{each}. {timing}, in {zone}."
for_each: ", for each {dimension} by itself"
timing_hour: Each hour is judged once it is over
timing_day: Each day is judged once it is over
timing_week: Each week is judged once it is over
timing_month: Each month is judged once it is over
timing_until: Each day is judged at {hour}, by its hours so far and the same hours of other days
once_ripe: A cohort is judged only when it is old enough.
is: is {test}
test_gt: above {threshold}
test_gte: at least {threshold}
test_lt: below {threshold}
test_lte: at most {threshold}
test_eq: exactly {threshold}
changes_fall: falls {percent} or more against {against}
changes_rise: rises {percent} or more against {against}
changes_both: changes by {percent} or more against {against}
unusual_fall: is unusually low
unusual_rise: is unusually high
unusual_both: is unusual
previous_hour: the hour before
previous_day: the day before
previous_week: the week before
previous_month: the month before
hour_yesterday: the same hour a day before
hour_week_ago: the same hour a week before
hour_month_ago: the same hour four weeks before
hour_year_ago: the same hour 52 weeks before
day_yesterday: the day before
day_week_ago: the same day a week before
day_month_ago: the same weekday four weeks before
day_year_ago: the same weekday 52 weeks before
week_month_ago: four weeks before
week_year_ago: 52 weeks before
month_year_ago: the same month a year before

# A reading
headline_fall: "{subject} fell {percent}"
headline_rise: "{subject} rose {percent}"
headline_unusual_fall: "{subject} is unusually low"
headline_unusual_rise: "{subject} is unusually high"
was_threshold_breach: "{subject} was {value} for {when}, which is {test}."
was_threshold_ok: "{subject} was {value} for {when}, which is not {test}."
was_change_fall: "{subject} was {value} for {when}, down {percent} from {baseline} for {then}."
was_change_rise: "{subject} was {value} for {when}, up {percent} from {baseline} for {then}."
was_change_same: "{subject} was {value} for {when}, the same as for {then}."
was_expected: "{subject} was {value} for {when}. About {expected} was expected, and {low} to {high} is usual."
was_unjudged: "{subject} was {value} for {when}. It is not judged, since {why}."
was_no_value: "{subject} has no value for {when}."
was_closed: "{subject} has no value for {when}, as is usual then."
was_holiday: "{subject} has no value for {when}, which has a holiday."
why_closed: there is usually nothing then
why_holiday: the calendar has a holiday then
why_no_baseline: there is nothing to compare it with
why_too_small: it is too small to tell from chance
no_rows_at_all: It has stopped altogether, or its own data has not come.
model_breach: The language model judged this worth an alert.
model_ok: The language model judged this not worth an alert.
model_says: "The model's view: {reason}"

# Data that has not come
title_late: "Data is late: {table}"
title_missing: "Data is missing: {table}"
absent_since: "The last row of {table} is from {when}. About {usual} more would usually have come."
absent_lull: "The last row of {table} is from {when}, so the next is awaited."
absent_between: "There are no rows of {table} for {when}, where about {usual} are usual."
absent_thin: "There are only {rows} rows of {table} for {when}, where about {usual} are usual."
absent_long: "There are no recent rows of {table}."
absent_advice: Either a load is unfinished, or nothing was recorded. It is not taken for a fall, and is judged if the data comes.

# An incident's end
ended_recovered: It has recovered.
ended_revised: The data was revised, and the rule is no longer breached.
ended_settled: It has not recovered. It has stayed at its new level, which is now taken as usual.
ended_arrived: Data is arriving again.
ended_belated: Its data came late, and the periods since are in order.
ended_unjudged: Closed, since there has long been nothing to judge.
ended_superseded: It moved again from its new level, which is a new incident.
ended_by_hand: Closed by {user}.
ended_rule_changed: Closed, since the rule was changed.

# Messages
title_several: "{rule}: {count} values"
title_reminder: "Still open: {title}"
title_recovered: "Recovered: {title}"
title_revised: "Withdrawn: {title}"
title_settled: "New level: {title}"
title_arrived: "Resolved: {title}"
title_past: "{title} (now over)"
title_test: "Test: {title}"
title_broken: "An alert rule is broken: {title}"
since: It began with {when}.
and_more: And {count} more.
of_rule: "Rule: {title}"
report_follows: A report on the cause follows.
report_title: "Alert: {title}"
broken_advice: It is tried again by itself, and the periods that it misses are judged once it works.
owner_gone: Its owner, {user}, no longer exists.
not_sent: An alert could not be sent to its channels

# A backtest
never_fired: From {first} to {last}, this would not have fired.
fired: "From {first} to {last}, this would have fired {times}: {when}."
once: once
times: "{count} times"
episode_of: "{when} ({value})"
episode_long: "{when}, for {count} periods"
episodes_more: "{listed}; and {count} earlier"
semicolon: "; "
nothing_judged: From {first} to {last}, no period could have been judged.
note_data: It would also have reported late or missing data {times}.
note_often: That is often. A wider margin, a longer period, or watching for anything unusual would fire less.
note_always: It is breached in most periods, so it would hardly ever recover.
note_closed: "Not judged, as usually closed or holidays: {count} period(s)."
note_no_baseline: "Not judged, for want of history or a baseline: {count} period(s)."
note_too_small: "Left out, as too small to tell from chance: {count} reading(s)."
note_monthly: The table has one date for each month, so judge it by month.
note_model: This is the detector's verdict. In a live check, the language model decides the doubtful cases.
chart_period: Period
chart_expected: Expected
chart_baseline: Baseline
chart_band: Usual range
chart_limit: Limit

# Test-now
test_fires: The rule is breached.
test_calm: The rule is not breached.
test_waits: The rule waits for data.
values_calm: "None of {count} value(s) is in breach for {when}."

# Rules from words
saved: The alert is set.
saved_before: You have this alert already.
sent_to: It is sent to {channels}.
sent_as_notice: It has no channel, so it comes to you as a notice in Leadline. Add a channel on the Alerts page.
not_a_rule: "That is not a form of alert that can be read without a language model. {examples}"
examples: "Try \"alert me when revenue falls 20% against last week\", \"tell me if revenue is below 1000\" or \"watch revenue by channel\"."
one_condition: "An alert has one condition, on one period: a threshold, a change by a percentage, or anything unusual. Make one alert for each."
no_period: An alert judges each new period, so it cannot be about one period, a ranking or a comparison of its own. Leave that out.
needs_percent: "{metric} is a rate. Give its limit with a percent sign, such as 5%."
not_a_rate: "{metric} is not a rate, so its limit cannot be a percentage. For a change, say \"falls 20% against last week\"."
one_row: "A limit is on a whole period's figure. To hear of one large row, count such rows, as in \"alert me when the number of orders over 500 is above 0\"."
other_currency: "{metric} is not in {currency}."
no_such_channel: "There is no channel \"{name}\". Yours: {channels}."
no_channels: none yet
bad_rule: "That rule cannot be made: {why}."

# Rules that cannot be watched
one_number: An alert watches one metric with one number for each period. Name one, such as day-7 retention.
depends_on_period: A running total, or a share of a period, depends on where the period begins, so it cannot be watched.
too_fine: "{metric} has no value for less than one {unit}. Choose that, or a longer period."
cannot_cut: "{metric} cannot be cut at an hour of the day. Judge whole days instead."
too_many_values: The dimension has more than {limit} values. Add a filter, or choose another.
new_currency: The amounts are in more currencies than the model knows. Filter on one.
twin_values: Two values of the dimension are both called "{value}". Choose a dimension that tells them apart, such as an id.
unit_hour: hour
unit_day: day
unit_week: week
unit_month: month
unit_quarter: quarter
unit_year: year
