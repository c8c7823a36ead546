title: Report
title_day: Daily report
title_week: Weekly report
title_month: Monthly report
title_quarter: Quarterly report
title_year: Annual report
title_about: "{subject} report"
topic_payments: payments
topic_growth: growth
topic_engagement: engagement
against: "{period}, against {baseline}"
all_the_data: All the data
week_of: the week of {day}
of_group: "{metric} ({group})"
under: "{title}: {finding}"
by: "{metric} by {groups}"
by_day: By day
by_week: By week
by_month: By month
by_quarter: By quarter
by_year: By year
each_week: a week
each_month: a month
each_quarter: a quarter
each_year: a year
short_points: "{value} pp"

heading_summary: Summary
heading_cause: What moved, and why
heading_trend: Trends
heading_breakdown: Breakdowns
heading_table: Details
heading_missing: Missing from this report
heading_actions: Suggested actions
heading_drill: Questions to ask next
heading_queries: Queries
kind_figures: Key figures
kind_trend: Trend
kind_breakdown: Breakdown
kind_table: Table
kind_cause: Causes
kind_projects: Projects
key_period: This period
key_band: Expected range
key_unusual: Unusual
metric: Metric
unit: Unit
value: Value
share: Share
baseline: Before
change: Change
note: Note
all_others: All others
from: from {baseline}
no_comparison: No comparison
incomplete: Some of the period's data has not arrived, so it is not compared.
unlike_lengths: The period has {own}, and the one before has {before}.
count_of_days: "{count} days"
count_of_open_days: "{count} days that usually have data"
count_of_weeks: "{count} weeks of data"
a_day: by the day
a_week: by the week
compared_days: The comparison is of {period} with {baseline}.
has_holidays: "Holidays in this period: {titles}."
had_holidays: "Holidays in the period before: {titles}."
first_rows: These are the first {shown} of {total} rows. The xlsx export has more.
reworded: Worded by a language model. Its numbers were checked against the data.
no_actions: Nothing in these figures calls for action.
written: Written by Leadline on {time} ({zone}).
open: Open in Leadline
attached: The whole report, with its queries, is attached.
figure_line: "{label}: {value}"
figure_change: " ({change})"

was: "{metric} came to {value}."
stayed: "{metric} stayed at {value}."
rose: "{metric} rose {size} to {value}, from {baseline}."
fell: "{metric} fell {size} to {value}, from {baseline}."
rose_to: "{metric} rose to {value}, from {baseline}."
fell_to: "{metric} fell to {value}, from {baseline}."
steady: "{metrics} moved by less than {size}."
low: low
high: high
unusual_one: "{metric} ran unusually {side} ({days}): {value}, where about {expected} was expected."
unusual_run: "{metric} ran unusually {side} ({days}), reaching {value} ({bucket}) where about {expected} was expected."
in_the_baseline: "The period before was not ordinary, which colours the comparison. {finding}"
set_against: "{finding} The comparison is with {days}."
same_cause: "The cause is the same: {segment}."
rebound: "That reverses the earlier move in {segment}."
is_usual: A move of this size is within its ordinary ups and downs.
is_even: No one segment accounts for the change.
daily_rose: With {own} against {before}, it rose {size} {each}.
daily_fell: With {own} against {before}, it fell {size} {each}.
split_by: by {dimension}
are_usual: "{metrics} moved no more than is usual."
includes_episode: That includes the unusual days above.
late: "The data is incomplete: {rows} are missing from {day} on."
hole: "The data is incomplete: {rows} are missing for {day}."
or_closed: If those days were closed, put them in the calendar as holidays.
late_detail: The figures that rest on them are not final, and are not compared.
is_missing: "Part of this report is missing: {titles}."
no_figures: The key figures have no value for this period.
shows: "This report shows: {titles}."
not_understood: "I did not understand {words}."
how_to_ask: With no language model, a report takes a period, one baseline, metrics, dimensions and filters, as in “weekly report” or “report on revenue by country last month”. To have one sent on a schedule, subscribe to it on the Reports page.
quoted: “{text}”
ranged: In this period it ranged from {low} ({low_at}) to {high} ({high_at}).
ranged_open: Apart from the days that usually have none, it ranged from {low} ({low_at}) to {high} ({high_at}).
growing: It has been rising, typically by {size} {unit}.
shrinking: It has been falling, typically by {size} {unit}.
level: It has no clear upward or downward trend.
step_up: It stepped up by about {size} ({at}), and has stayed there.
step_down: It stepped down by about {size} ({at}), and has stayed there.
peak: It turned from rising to falling around {at}.
trough: It turned from falling to rising around {at}.
rhythm: "{high}s are usually highest, and {low}s lowest."
rhythm_closed: "{high}s are usually highest, and {low}s usually have none."
too_short: There is too little data to show a trend.
leads: "{name} leads with {value}, {share} of the total."
is_highest: "{name} is highest, at {value}."
rose_most: "The largest change is in {name}, up {amount}."
fell_most: "The largest change is in {name}, down {amount}."
why_rose: Why {metric} rose
why_fell: Why {metric} fell

act_on_late: Check the loading of {rows}, then run this report again.
act_on_cause: Find out what changed for {segment} ({days}).
act_on_episode: "Find out what changed for {metric} as a whole ({days}), such as prices, opening hours or the recording of the data."
act_on_past: Make sure that what happened to {segment} ({days}) is understood, since the comparison rests on it.
it_moved: That is where {metric} moved.
drill_where: " for {values}"
drill_by: "{metric} by {dimension}{where} from {start} to {end}"
drill_by_on: "{metric} by {dimension}{where} on {start}"
drill_daily: "{metric} by day{where} from {start} to {end}"

one_unit: A report is about one period. Ask for each of these reports by itself.
stands_in: "This is the standard report, and not what was asked for (“{request}”). {reason}"
no_usable_plan: The language model gave no plan that could run.
needs_a_failed_step: "It needs a step that failed. {reason}"
no_largest_value: The breakdown that it looks into has no single largest value.
too_many_projects: A report can cover {count} projects. Name them in target_project_ids.
notice_late_held: "“{name}” was not sent: its data is late"
notice_late_sent: "“{name}” was written with incomplete data"
notice_failed: "“{name}” could not be written"
notice_partial: "Part of “{name}” is missing"
notice_unsent: "“{name}” could not be sent"
run_by_hand: Once the data has arrived, run the subscription by hand.
