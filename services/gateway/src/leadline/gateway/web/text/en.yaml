tagline: Ask your data. Get the exact number.
signing_in: Signing you in…
sign_in_help: "Ask an administrator for a link. On Leadline's own machine, this command prints one:"
project: Project
new_chat: New chat
saved: Saved queries
no_saved: Save an answer to keep it here.
data: What you can ask about
sign_out: Sign out
other_language: 中文
menu: Menu
placeholder: Ask in English or Chinese…
send: Ask
welcome: What would you like to know?
time_zone: Days are in
change_time_zone: Time zone, such as Asia/Shanghai
working: Working
steps: Steps
tool_query_data: Querying the data
tool_describe_data: Reading the data model
tool_analyze_anomaly: Finding why it moved
why_within: Why within {segment}?
check_findings: Check each finding
run_its_query: Run its query
points: "{value} pp"
table: Table
sql: SQL
understood: How I read it
metric: Metric
metrics: key metrics
grouped_by: Grouped by
filters: Filters
period: Period
compared_with: Against
as_of: Read at
confirm: This is right
confirmed: Kept as an example
dated_by: Dated by
data_reaches: Data reaches
rows: "{count} rows"
copy: Copy
copied: Copied
save: Save
saved_done: Saved
remove: Delete
confirm_remove: Delete this saved query?
reconnecting: The connection was lost. Reconnecting…
connection_lost: Leadline cannot be reached. Try again once it is back, and nothing will be done twice.
no_value: (none)
"yes": "yes"
"no": "no"

# The chat page
conversations: Conversations
rename: Rename
rename_title: Rename this conversation
conversation_title: Title
delete_conversation: Delete this conversation?
delete_conversation_help: “{title}” will be deleted, with its results and attachments. This cannot be undone.
earlier_turns: Show earlier messages
opening: Opening the conversation…
stop: Stop
stopping: Stopping…
stopped: You stopped this answer.
try_again: Try again
follow_ups: Follow-up questions
ask_about: Ask about this
all_projects: Total
download_as: Download as {format}
download_cut: The file has only the first {shown} of {total} rows. Narrow the question to get the rest.
attach: Attach files
attach_limit: Spreadsheets or text, up to {files} files and {size} in all
drop_to_attach: Drop to attach to this conversation
attach_too_much: A message can have {files} files, and {size} in all. Load larger data on the Data page.
attach_unreadable: "{name} could not be read. Choose it again."
attach_needs_question: Type a question to send with the files.
detach: Remove {name}
approve: Approve
reject: Reject
ask_again: Ask again
operation: Operation
confirmation: Confirmation
confirmation_sending: Sending your decision
confirmation_waiting: Needs your approval
confirmation_approved: Approved
confirmation_rejected: Rejected
confirmation_decided: Decided
confirmation_expired: Expired
confirmation_cancelled: Cancelled
nothing_done: Nothing was done.
exact_call: Exactly what will run
expires_at: Expires at {time}
useful: Useful
not_useful: Not useful
add_comment: Add a comment
edit_comment: Edit your comment
feedback_title: Your feedback
comment: Comment
comment_hint: The project's admins can read it.
share_turn: Also show them this question and its answer
send_feedback: Send
feedback_sent: Thank you. Your feedback is saved.
memory: Memory
memory_title: What Leadline remembers
memory_help: Say “remember …” in a conversation to add to this.
memory_of_conversation: In this conversation
memory_of_user: In every conversation
no_memory: Nothing yet.
memory_applied: "Added to queries: {understood}"
memory_in_project: In {project}
memory_everywhere: In all projects
memory_until: Until {time}
forget_all: Delete all
forget_all_title: Delete all that is remembered?
forget_all_help: This covers all your projects, and cannot be undone. Your conversations stay.
fact_preference: Preference
fact_business_rule: Business rule
fact_metric_definition: Definition
fact_dimension_value: Filter
fact_time_range: Period
fact_threshold: Threshold
tool_show_result: Showing an earlier result
tool_read_attachment: Reading the attachment
tool_calculate: Calculating
tool_get_current_time: Checking the date
tool_load_skill: Reading up on the method
tool_find_tools: Looking for a tool

# Every page
page_chat: Chat
page_data: Data
no_data: No data yet
no_data_help: Drop in a spreadsheet or connect a database, and ask your first question within a minute.
no_data_ask: Ask an admin to add data, or to give you a project that has some.
add_data: Add your data
unreachable: Leadline cannot be reached. Check the connection, and try again.
cancel: Cancel
close: Close
back: Back
edit: Edit
preview: Preview
undo: Undo
undone: Undone
show_more: Show more
and_more: "{count} more"
confirm_discard: Discard your unsaved changes?
delete_title: Delete {name}?
deleted: Deleted {name}
rows_one: "{count} row"
rows_of: "{done} of {rows} rows"
choose_files: Choose files
choose_folder: Choose a folder
files_count: "{count} files"
not_sent: The files could not be sent. Check the connection. If a file has changed since you chose it, choose it again.
sending_stopped: Sending was stopped, and nothing was loaded.

# The Data page
tab_sources: Sources
tab_metrics: Metrics
tab_model: Model
tab_yaml: YAML
tab_history: History
tab_calendar: Calendar
calendar_help: Holidays, releases and campaigns. Explanations cite them, and charts over time mark them.
entry_title: What happened
entry_kind: Kind
entry_holiday: Holiday
entry_release: Release
entry_campaign: Campaign
entry_other: Other
first_day: First day
last_day: Last day, if several
add_entry: Add to the calendar
delete_entry: Delete this entry?
no_entries: The calendar is empty.
tables_count: "{count} tables"
tables_count_one: "{count} table"
columns_count: "{count} columns"
columns_count_one: "{count} column"
metrics_count: "{count} metrics"
metrics_count_one: "{count} metric"
broken: "{count} parts of the model are out of use"
broken_one: "{count} part of the model is out of use"
broken_help: Whatever does not fit the data is kept, but cannot be asked about until the model or the data is mended.
unbound: The model is waiting for its data
unbound_help: Load its tables from files, or connect their database. It is checked against them then.
edit_yaml: Edit the YAML
try_asking: Try asking
new_project: A new project
new_project_name: Name of the new project
project_id_rule: Up to 63 letters, digits or _ . - with no spaces
project_exists: There is a project of this name already.

# Loading files
drop_here: Drop files or folders here
drop_kinds: CSV, TSV, text, Excel or Parquet, just as you saved them
drop_now: Drop to add your files
no_table_files: That folder has no CSV, TSV, text, Excel or Parquet file.
too_large: "This is too much for one load (files: {count}, size: {size}). A load can have {most} files and {most_size} in all, so load it part by part."
not_tables: "Left out, as not named like a table: {names}"
load: Load
sending: Sending · {sent} of {size}
stage_idle: Working
stage_reading: Reading
stage_copying: Copying
stage_checking: Checking
stage_modelling: Drafting the model
loaded: Loaded {count} rows
loaded_one: Loaded {count} row
nothing_loaded: Nothing was loaded.
next_metrics: Add standard metrics, or define your own
options: Options
detect: Automatic
option_table: Table name
option_table_hint: "Optional: taken from the files"
option_mode: If the table exists
mode_auto: Add, and ask about overlaps
mode_add: Add all the rows
mode_update: Update by key
mode_replace_dates: Replace the same dates
mode_replace: Replace the whole table
option_key: Key columns
option_key_hint: The table's own key
option_sheet: Sheets
option_sheets: Sheets
option_sheets_hint: All, or names with commas
option_header_row: Header row
option_header_row_hint: Automatic; 0 for none
option_date_order: Date order
date_order_day_first: Day first (31/12/2024)
date_order_month_first: Month first (12/31/2024)
date_order_year_first: Year first (24/12/31)
option_decimal: Decimal mark
decimal_point: Point (1,234.5)
decimal_comma: Comma (1.234,5)
option_encoding: Encoding
option_encoding_hint: Automatic, or such as gbk
option_delimiter: Delimiter
option_delimiter_hint: Automatic, or ; or tab or spaces
option_empty: Words for no value
option_empty_hint: Such as tbd, unknown
ask_me: Ask me
option_unclear_rows: Rows that may be totals
unclear_rows_totals: Set aside as totals
unclear_rows_data: Load as data
option_part_days: Rest of a partly covered day
part_days_keep: Keep
part_days_replace: Replace
option_unmatched: Earlier rows with no date or key
unmatched_keep: Keep
unmatched_replace: Replace
option_separate: Other names hold other rows
option_keep_totals: Keep totals rows
option_again: Load repeated files too
option_other_columns: Allow different columns
option_type: Column type
set_type: Set a column's type
column: Column
type_text: text
type_integer: whole number
type_number: number
type_date: date
type_timestamp: date and time
type_timestamptz: time with zone
type_boolean: yes or no

# Tables, loads and the database
file_tables: Tables from files
delete_table_help: The table will be deleted, with its {count} rows and its loads. This cannot be undone.
delete_table_help_one: The table will be deleted, with its {count} row and its loads. This cannot be undone.
loads: Loads
load_number: Load {load}
parts_count: "{count} files or sheets"
rows_added: "{count} rows added"
rows_added_one: "{count} row added"
rows_replaced: "{count} replaced"
set_aside: Rows set aside
rows_by_file: Rows by file
file: File
line: Line
why: Why
cells: Cells
rows_heading: Rows
undo_load_title: Undo load {load}?
undo_load_help: "{count} rows will be taken out of {table}."
undo_load_help_one: "{count} row will be taken out of {table}."
undo_load_restores: The {count} rows that the load replaced will be put back.
undo_load_restores_one: The {count} row that the load replaced will be put back.
database: Database
database_help: Connected. Leadline only reads from it.
demo_try: Or try the demo
demo_about: A mobile game with generated players, payments and a few incidents
demo_start: "Stop Leadline, and start it with: leadline up --demo"
demo_open: Open the demo
no_database: No database is connected
no_database_help: Ask about a PostgreSQL database in place, alone or together with files.
no_database_ask: An administrator of this installation can connect one.
connect_database: Connect a database
connect_another: Connect another
connect: Connect
connected: Connected, with {count} tables
connected_one: Connected, with {count} table
dsn: Connection URL
dsn_hint: A read-only login is enough. It is stored encrypted.
schemas: Schemas
schemas_hint: All, or names with commas
zone: Time zone
zone_hint: The database's own
replace_database: Replace the project's database
replace_database_hint: The model is drafted afresh. The present one stays in the history.

# Metrics
packs: Metric packs
packs_help: The standard metrics of your kind of business. Confirm a few columns, and they exist.
set_up: Set up
guessing: Looking at your data…
pack_roles: Which column is which
pack_roles_help: These are guesses. Change any that is wrong.
no_column: None
pack_exclusions: Rows to leave out
counts_as_refund: counted as refunds
pack_metrics: What you get
pack_missing: Not possible with these columns ({count})
add_metrics: Add metrics
metrics_added: "{count} metrics are ready"
metrics_added_one: "{count} metric is ready"
define_metric: Define a metric
define_help: Say it in words or as a formula. You see its value before it is saved.
define_title: Define {name}
metric_name: Name
metric_name_hint: revenue
definition: Definition
definition_hint: quantity times unit price
named_metrics: Your metrics
no_metrics: No named metrics yet. Counts, sums and averages of columns work without them.
search_metrics: Search
no_matches: Nothing matches.
also_called: "Also called: {names}"
synonyms: Also called
names: Names and synonyms
names_hint: One on each line. The first in each language is its label.
description: Description
tags: Tags
tags_hint: Separate them with commas.
format: Format
format_number: Number
format_money: Money
format_percent: Percent
format_plain: As it is
unit: Unit
metric_moved_on: Not saved, as someone has changed the model meanwhile. Close this, and edit the metric as it is now.

# The model
tables: Tables
no_tables: No table of the model fits the data yet.
row_is: "Each row: {row}"
joins_to: Joins {tables}
measures: Measures
dimensions: Dimensions
segments: Segments
rules: Rules
redraft: Draft again
redraft_help: The tables are read again. Your edits are kept.
suggest: Get suggestions
suggestions: Suggestions from the language model
suggesting: Asking the language model…
suggestions_help: A language model wrote these. Tick the ones that are right.
suggestions_discarded: "Left out, as they did not fit the data: {count}"
no_suggestions: The language model has nothing to add.
no_language_model: No language model is configured.
no_language_model_help: Suggestions need one, which an administrator can set with LEADLINE_MODEL. Everything else on this page works without it.
new_metric: New metric
select_all: Select all
choose_some: Tick at least one suggestion.
import: Import
import_title: Import a model
have_model: Have a semantic model already?
import_help: Bring in Apache Ossie files, a dbt project's folder, or its semantic_manifest.json.
no_model_files: That folder has no YAML or JSON file.
not_utf8: "{name} is not UTF-8 text. Save it as UTF-8, and choose it again."
import_too_large: One import can have {most} files, and {characters} characters in all.
not_carried_over: Not carried over
export: Export
export_title: Export to Apache Ossie
export_help: "{name} is ready."
not_exported: What other tools will not get
download: Download

# Changes to the model
change_added: Added
change_changed: Changed
change_removed: Removed
changes_count: "{count} changes"
no_changes: Nothing in the model changes.
yaml_diff: Changes in the YAML
saved_as: Saved as version {version}
moved_on: Not saved, as someone has changed the model meanwhile. The preview is up to date now.
model_yaml: The model, as YAML
version: Version {version}
version_edited: Version {version}, with unsaved changes
check: Check
discard: Discard changes
save_yaml_first: This project's YAML has unsaved changes. Save or discard them before you start another project.
at_line: Line {line}
model_valid: The model is valid
model_invalid: The model is not valid, and nothing was saved.
conflict: "Not saved: the model has moved on to version {version} since you began. Saving over it would make the changes below."
save_over: Save over version {version}
versions: Versions
versions_help: Restoring one saves it as the newest, so none is ever lost.
in_use: In use
restore: Restore
restore_title: Restore version {version}?
undo_last: Undo the last change
reason_connect_source: Connected a database
reason_load_files: Loaded files
reason_undo_load: Undid a load
reason_delete_file_table: Deleted a table
reason_apply_semantic_model: Edited the YAML
reason_restore_semantic_model: Restored a version
reason_redraft_semantic_model: Drafted again
reason_set_time_zone: Set the time zone
reason_define_metric: Defined a metric
reason_delete_metric: Deleted a metric
reason_set_metric_semantics: Edited a metric
reason_set_metric_tags: Tagged a metric
reason_accept_model_suggestions: Accepted suggestions
reason_apply_metric_pack: Added a metric pack
reason_import_semantic_model: Imported a model

# Channels and notices
page_channels: Channels
channels_help: Where reports and alerts are sent.
channels_to_send_to: Send to
no_channels: No channels yet.
no_channels_for_viewer: Only the project's analysts and admins can use channels.
channel_add: Add a channel
channel_edit: Edit {name}
channel_delete_help: Reports and alerts that use it will no longer get there, and their owners will be told.
channel_test: Test
channel_test_sent: A test message was sent to {name}
channel_test_waiting: The test message for {name} is still on its way
channel_owner: Owned by {owner_id}
channel_is_shared: Shared
channel_has_notices: Gets my notices
channel_gone: A channel that you cannot use
channel_gone_hint: It has been deleted, or is not shared with you.
channel_name: Name
channel_kind: Kind
channel_mail: Mail
channel_wecom: WeCom
channel_dingtalk: DingTalk
channel_feishu: Feishu or Lark
channel_slack: Slack
channel_serverchan: WeChat (ServerChan)
channel_pushplus: WeChat (PushPlus)
channel_wxpusher: WeChat (WxPusher)
channel_wpush: WeChat (WPUSH)
channel_webhook: Webhook
channel_wecom_help: Add a bot in the group's settings, and paste its webhook URL.
channel_dingtalk_help: Add a custom robot to the group, turn on signing, and paste its URL and secret.
channel_feishu_help: Add a custom bot in the group's settings, and paste its webhook URL.
channel_slack_help: Turn on incoming webhooks in a Slack app, add one for the channel, and paste its URL.
channel_serverchan_help: Sign in at sct.ftqq.com, and paste your SendKey.
channel_pushplus_help: Sign in at pushplus.plus, and paste your token.
channel_wxpusher_help: Paste an app's token and name its recipients, or paste your own SPT.
channel_wpush_help: Sign in at wpush.cn, bind WeChat, and paste your API key.
channel_webhook_help: Each message is posted as JSON, signed as Standard Webhooks describes.
channel_url: Webhook URL
channel_token: Token
channel_secret: Signing secret
channel_secret_hint: Only if the bot checks signatures.
channel_webhook_secret_hint: Copy it to the receiver now. It is not shown again after saving.
channel_stop_signing: Remove the secret
channel_unchanged: Leave empty to keep it
channel_addresses: Recipients
channel_addresses_hint: Mail addresses, with commas or on separate lines.
channel_targets: Recipients
channel_targets_hint: UIDs and topic numbers, with commas. None for an SPT.
channel_topic: Topic code
channel_topic_hint: Leave empty to send only to yourself.
channel_share: Let the project's analysts send to it
channel_share_hint: Once someone else uses it, only an admin can change where it points.
channel_notices: Send my notices here
channel_notices_hint: Such as a broken alert rule, or a report that was not delivered.
channel_is_fixed: Others use this channel, so only an admin can change where it points.
mail_server: Mail server
mail_operators: Leadline's server
mail_own: A server of my own
mail_another: Another server
mail_host: Host
mail_port: Port
mail_security: Encryption
mail_unencrypted: None
mail_user: User name
mail_password: Password
mail_sender: Sender's address
mail_sender_hint: The user name
delivery_log: Delivery log
delivery_log_help: The last 90 days.
no_deliveries: Nothing to show.
delivery_channel: Channel
delivery_any_channel: All channels
delivery_state: Outcome
delivery_any_state: All outcomes
delivery_sent: Sent
delivery_pending: Waiting
delivery_failed: Failed
delivery_attempts: "{count} attempts"
delivery_next: "Next attempt: {time}"
delivery_retry: Retry
notices: Notices
notices_unread: Notices, {count} unread
no_notices: Nothing needs your attention.
notice_new: New
notice_open: Open

# The Dashboards page
page_dashboards: Dashboards
dash_all: All dashboards
dash_none: No dashboards yet. One is drafted as soon as the project has data.
dash_new: New dashboard
dash_starter: Starter
dash_tiles: '{count} tiles'
dash_tiles_one: '{count} tile'
dash_refresh: Refresh
dash_duplicate: Duplicate
dash_share: Share
dash_settings: Settings
dash_delete: Delete the dashboard
dash_delete_help: It is deleted for everyone. Its alerts and subscriptions stay.
dash_conflict: Somebody else has just changed this dashboard, so your change was not saved. Their version is now shown.
dash_subscribe_help: The tab “{tab}” is sent as a report, with the tiles, period and filters that it has now.
dash_tabs: Tabs
dash_tab: Tab
dash_add_tab: Add tab
dash_edit_tab: Edit tab
dash_delete_tab: Delete the tab
dash_delete_tab_help: Its tiles are deleted with it.
dash_position: Position
dash_title: Title
dash_title_hint: By default, from the query
dash_no_tiles: No tiles yet
dash_no_tiles_help: Add one by asking a question, or pin a result from chat or from a report.
dash_add: Add
dash_add_tile: Add tile
dash_edit_tile: Edit tile
dash_remove_tile: Remove from the dashboard
dash_remove_tile_help: The tile is removed for everyone who sees this dashboard.
dash_question: Question
dash_question_hint: revenue by channel
dash_question_help: With no period in it, the tile follows the dashboard's.
dash_question_kept: Leave it empty to keep the query.
dash_follows: Follow the dashboard's period
dash_follows_hint: In place of any period that the query has.
dash_show: Show as
dash_show_auto: Whatever suits
dash_show_kpi: Figure, with its change
dash_show_line: Line chart
dash_show_area: Area chart
dash_show_bar: Bar chart
dash_show_pie: Pie chart
dash_show_table: Table
dash_against: from {value}
dash_chart_of: Chart of {title}. The tile's details have its rows.
dash_details_of: Details of {title}
dash_too_slow: This tile took too long. Refresh to try again.
dash_why: Why?
dash_why_of: 'Why it moved: {title}'
dash_alert_me: Alert me
dash_alert_saved: The alert is saved. It is on the Alerts page.
dash_arrange: Arrange
dash_arrange_help: Drag a tile by its handles, or go to one and press the arrow keys.
dash_move: Move {title}
dash_resize: Resize {title}
dash_moved: Place {position} of {count}
dash_resized: '{width} columns by {height} rows'
dash_controls: Period and filters
dash_controls_help: They apply to every tile that they can, and the others say so. Only you see the change, until it is saved as the default.
dash_template: Fill in from a filter template
dash_period_hint: Such as last quarter
dash_from: Or from
dash_to: To
dash_apply: Apply
dash_reset: Reset
dash_remove_filter: Remove the filter {filter}
dash_save_controls: Save as default
dash_controls_saved: Everyone now opens the dashboard with these.
dash_all_time: All time
dash_other_period: Another period…
dash_period_yesterday: Yesterday
dash_period_last_7_days: Last 7 days
dash_period_last_30_days: Last 30 days
dash_period_last_90_days: Last 90 days
dash_period_this_month: This month
dash_period_last_month: Last month
dash_period_last_12_months: Last 12 months
dash_period_this_year: This year
dash_pin: Pin
dash_pin_title: Pin to a dashboard
dash_over_time: '{title} over time'
dash_pin_to: Dashboard
dash_pin_new: A new dashboard…
dash_pin_name: Its title
dash_pin_choose: Choose what to pin.
dash_pinned: Pinned to {title}.
dash_open: Open the dashboard

# The Reports page
page_reports: Reports
tool_generate_report: Writing the report
report_open: Open the report
reports_tab_written: Reports
reports_tab_templates: Templates
reports_tab_subscriptions: Subscriptions
reports_tab_rules: Business rules
report_wish: What should the report cover?
report_write: Write report
report_of_day: Daily report
report_of_week: Weekly report
report_of_month: Monthly report
reports_so_far: Reports so far
no_reports: There are no reports yet.
report_from_subscription: Subscription
report_from_alert: Alert
report_queued: Queued
report_waiting: Waiting for data
report_running: Being written
report_failed: Failed
report_planning: Planning the report…
report_progress: "{done} of {count} steps are done…"
report_is_waiting: The data has not all arrived. The report is written once it has, or when the wait ends.
report_print: Print
report_send: Send
report_sent: The report is on its way.
report_send_help: The recipients see the figures as you do. Members of the project whose access covers yours can then open the report.
report_choose_channel: Choose a channel.
report_delete_help: Links to it will stop working.
subscribe: Subscribe
save_as_template: Save as template
templates_help: A template is a report's steps, to be run again for any period.
no_templates: There are no templates yet.
template_new: New template
template_edit: Edit the template
template_saved: The template is saved.
template_name: Name
template_period_hint: Such as “last week” or “last month”.
template_wish: What it covers
template_wish_hint: You can change its steps next.
template_draft: Draft the steps
template_steps: Steps
template_steps_help: Write a question without a period, such as “revenue by country”.
template_steps_count: "{count} steps"
template_steps_count_one: 1 step
template_is_shared: shared with the project
template_delete_help: Its reports and subscriptions stay.
step_kind: Kind of step
step_question: Question
step_title: Title, if wanted
step_add: Add a step
step_up: Move up
step_figures: Key figures
step_trend: Trend
step_breakdown: Breakdown
step_table: Table
step_cause: Causes
step_figures_hint: One or more metrics
step_trend_hint: A metric
step_breakdown_hint: A metric by a dimension
step_table_hint: Any question
step_cause_hint: Whatever moved most, or name a metric
subscriptions_help: Each run repeats the same queries for the latest period.
no_subscriptions: There are no subscriptions yet.
subscription_new: New subscription
subscription_edit: Edit the subscription
subscription_saved: The subscription is saved.
subscription_help: It runs with your permissions, so its recipients see the figures as you do.
subscription_zone: Time zone
subscription_zone_hint: The project's
subscription_wait: Hours to wait for late data
when_late: If the data is still late
when_late_hold: Tell me, and send nothing
when_late_send: Tell me, and send it marked
subscription_next: next on {time}
subscription_paused: Paused
subscription_pause: Pause
subscription_resume: Resume
subscription_run: Run now
subscription_not_run: It has not run yet.
subscription_delete_help: Its finished reports stay.
schedule_every: How often
schedule_day: Every day
schedule_week: Every week
schedule_month: Every month
schedule_cron: Cron expression
schedule_weekday: Day
schedule_monthday: Day of the month
schedule_time: Time
schedule_cron_hint: Minute, hour, day, month and weekday.
schedule_day_at: Every day at {time}
schedule_week_at: Every {weekday} at {time}
schedule_month_at: On day {day} of each month at {time}
rules_help: They say which way each metric is better, and what to advise when it moves.
rules_reset: Go back to the default
rules_reset_help: The project's own rules will be deleted.

# The Segments and Analyses pages
page_segments: Segments
segments_help: Groups of users that you can name in any question.
segment_all: Yours, and shared with you
segment_new: New segment
segment_edit: Edit the segment
segment_none: No segments yet
segment_none_help: Say who belongs, such as “paid over 100 in the last 30 days and has not logged in for 7”, and then ask about them by name.
segment_delete_help: Whatever uses it will stop with an error, for everyone.
segments_of_model: The project's own
segments_of_model_help: Everyone can use these. An admin edits them in the model, on the Data page.
segment_out_of: of {total} ({share})
segment_first: The first {count} are shown.
segment_name_help: What questions will call it.
segment_in_words: In words
segment_as_conditions: As conditions
segment_definition: Who belongs
segment_definition_help: Join conditions with “and”. Preview shows how they are read.
segment_example: paid over 100 in the last 30 days and has not logged in for 7
segment_table: What it picks
segment_deeds: What they did
segment_add_deed: Add a behaviour
segment_add_threshold: Add a threshold
segment_whether: Has or lacks
segment_has: Has
segment_lacks: Lacks
segment_number: Number
segment_add: Add a segment
record_conflict: Somebody else has just changed this, so yours was not saved. Save again to replace theirs, or cancel and edit again to see it.
segment_gone: a segment that you cannot use
in_segment: Is in
not_in_segment: Is not in
event: Event
take_out: Take out
record_copy: Make a copy
period_example: Such as last 30 days
page_analyses: Analyses
analyses_help: Trends, funnels, retention and campaigns. Each person sees them over their own data.
analyses_tab_saved: Analyses
analyses_tab_compare: Compare periods
analyses_tab_filters: Filter templates
analysis_all: Yours, and shared with you
analysis_new: New analysis
analysis_edit: Edit the analysis
analysis_none: No analyses yet
analysis_none_help: Save a trend, a funnel, a retention table or a campaign's before and after. It is worked out afresh whenever you open it.
analysis_delete_help: It goes for everyone with whom it is shared. No data is deleted.
analysis_trend: Trend
analysis_funnel: Funnel
analysis_retention: Retention
analysis_campaign: Campaign
analysis_trend_help: Metrics over time.
analysis_funnel_help: How many take each step, in order. The period and the filters at the end apply to the first step.
analysis_retention_help: Of those who signed up in the period, the share who came back on a later day, week or month.
analysis_campaign_help: Before, during and after. Windows that differ in length are compared per day.
analysis_usual_period: last 30 days
analysis_other_period: Another period
analysis_apply: Apply
analysis_add_metric: Add a metric
analysis_grain: Over time
analysis_in_total: In total
analysis_automatic: Automatic
by_hour: By hour
by_day: By day
by_week: By week
by_month: By month
by_quarter: By quarter
by_year: By year
funnel_steps: Steps, in order
funnel_add_step: Add a step
funnel_step_name: Its name, if you like
funnel_within: Hours to finish in
funnel_rates: "{previous} of the step before · {first} of the first"
retention_returns: What counts as coming back
retention_unit: Counted
retention_ages: After how many
campaign_start: First day
campaign_end: Last day
campaign_before: Days before
campaign_after: Days after
campaign_as_long: As many as the campaign has
compare_example: this month, last month
compare_add: Add a period
compare_go: Compare
filter_template_all: Yours, and shared with you
filter_template_new: New template
filter_template_edit: Edit the template
filter_template_none: No filter templates yet
filter_template_none_help: Keep filters and a period that you often use, and apply them to any analysis or comparison.
filter_template_delete_help: It goes for everyone with whom it is shared.

# The Alerts page
page_alerts: Alerts
tool_create_alert_from_text: Setting up the alert
tool_backtest_alert_rule: Backtesting the rule
alert_tab_rules: Rules
alert_tab_incidents: Incidents
alert_tab_silences: Silences
alert_tab_log: Log
alert_rules_count: '{count} rules'
alert_rules_count_one: '{count} rule'
alert_open_count: '{count} open incidents'
alert_open_count_one: '{count} open incident'
alert_behind: Checks or messages are more than five minutes overdue. Ask whoever runs Leadline to look at its services.
alert_log_help: Each alert and recovery that was sent to a channel, and what became of it.
alert_no_log: No alert has been sent to a channel yet.
alert_no_rules: Nothing is watched yet
alert_no_rules_help: A rule watches one metric, and tells you once when it breaks, with the cause. Weekends, holidays and late data are not taken for falls.
alert_no_rules_for_viewer: Making an alert needs the analyst role in this project.
alert_add: New alert
alert_edit: Edit the alert
alert_delete: Delete this alert?
alert_delete_help: Its incidents and silences are deleted with it.
alert_owner: By {owner_id}
alert_state_new: Checking
alert_state_ok: OK
alert_state_firing: Firing
alert_state_late: Waiting for data
alert_state_broken: Broken
alert_state_shared: Shared with you
alert_state_paused: Paused
alert_test: Test now
alert_send_test: Send a test
alert_test_sent: The test message is on its way.
alert_is_silenced: A silence holds its messages back at the moment.
alert_silence: Silence
alert_pause: Pause
alert_resume: Resume
alert_sent_to: Sent to
alert_as_notice: Its owner, as a notice
alert_checked: Last check
alert_next_check: Next check
alert_value: Value to show
alert_legend_value: Actual
alert_legend_agent_driven: Usual range
alert_legend_change: Allowed change
alert_legend_breach: Breach
alert_legend_late: Late or missing data
alert_open_incidents: Open incidents
alert_all_incidents: All incidents
alert_incidents_help: One record for each, however long it lasts.
alert_no_incidents: There has been no incident.
alert_incident_hidden: The incident of your link was deleted, or belongs to somebody else's rule. Only a rule's owner and the project's admins see its incidents.
alert_status_open: Open
alert_status_acknowledged: Acknowledged
alert_status_resolved: Over
alert_periods: '{count} periods'
alert_acknowledge: Acknowledge
alert_resolve: Close the incident
alert_delete_incident: Delete this incident's record?
alert_of_rule: 'Rule: {rule_title}'
alert_cause: Cause
alert_open_report: Open the report
alert_report_waiting: The report is being written.
alert_report_failed: The report could not be written.
alert_history: History
alert_event_opened: Opened
alert_event_reopened: Reopened after the data was revised
alert_event_alerted: Alert sent
alert_event_reminded: Reminder sent
alert_event_silenced: Held back by a silence
alert_event_suppressed: Held back, as the last alert was under 30 minutes ago
alert_event_recovered: Ended
alert_event_told_recovery: Notice of its end sent
alert_event_failed: Something could not be sent
alert_event_acknowledged: Acknowledged by {user}
alert_silences_help: Incidents are still recorded. One that is open when the silence ends is sent then.
alert_no_silences: Nothing is silenced.
alert_add_silence: New silence
alert_edit_silence: Edit the silence
alert_delete_silence: Delete this silence?
alert_delete_silence_help: The alerts that it holds back, and that are still open, are sent at once.
alert_applies_to: Applies to
alert_my_rules: All my rules
alert_all_rules: Everybody's rules
alert_rules_of: All rules of {owner_id}
alert_silence_when: When
alert_for_hours: For {count} hours from now
alert_for_hours_one: For {count} hour from now
alert_for_days: For {count} days from now
alert_between: Between two times
alert_every_day: Every day
alert_from: From
alert_until: Until
alert_in_zone: In {zone}
alert_reason: Reason
alert_daily: Every day, {from} – {to}
alert_silence_active: In force
alert_silence_waiting: Scheduled
alert_silence_over: Over
alert_sentence: Say it in words, or fill in the form
alert_sentence_hint: alert me when revenue falls 20% against last week
alert_fill_in: Fill in
alert_sum_of: total {label}
alert_count_of: '{label} count'
alert_other_metrics: Across tables
alert_a_formula: A formula…
alert_dimension: For each
alert_whole: The total only
alert_grain: Judge
alert_grain_hour: Each hour
alert_grain_part: Each day, up to an hour
alert_grain_day: Each day
alert_grain_week: Each week
alert_grain_month: Each month
alert_until_hour: Up to
alert_add_filter: Add a filter
alert_remove_filter: Remove the filter
alert_field: Field
alert_test_kind: Comparison
alert_values: Values, with commas between them
alert_op_in: is
alert_op_not_in: is not
alert_op_gt: is above
alert_op_gte: is at least
alert_op_lt: is below
alert_op_lte: is at most
alert_op_contains: contains
alert_kind: Alert when it
alert_kind_agent_driven: Is unusual
alert_kind_change: Changes by a percentage
alert_kind_threshold: Crosses a threshold
alert_op: Test
alert_test_lt: Below
alert_test_lte: At most
alert_test_gt: Above
alert_test_gte: At least
alert_test_eq: Exactly
alert_threshold: Threshold
alert_threshold_hint: For a rate, 0.05 is 5%.
alert_direction: Direction
alert_direction_both: Up or down
alert_direction_fall: Down
alert_direction_rise: Up
alert_percent: By at least (%)
alert_against: Against
alert_against_week_ago: A week before
alert_against_yesterday: A day before
alert_against_month_ago: A month before
alert_against_year_ago: A year before
alert_against_previous: The period before
alert_sensitivity: Sensitivity
alert_sensitivity_low: Low
alert_sensitivity_normal: Normal
alert_sensitivity_high: High
alert_guidance: What matters to you
alert_guidance_hint: If a language model is set, it reads this when it decides a doubtful case.
alert_backtest: Backtest
alert_unfinished: Finish the rule to see when it would have fired.
alert_with_report: Follow each alert with a report on its cause
alert_notice_hint: With no channel, both come to you as notices.
alert_more: More options
alert_name_hint: The rule in words
alert_repeat: Remind until acknowledged
alert_no_repeat: Never
alert_every_hours: Every {count} hours
alert_every_hours_one: Every {count} hour
alert_patience: Data is late after (hours)
alert_patience_hint: By default 12, or 1 for hours.

page_library: Library
library_help: All that you can see in this project, and the groups and spaces that it is shared through.
library_tab_search: Search
library_tab_spaces: Spaces
library_tab_groups: Groups
library_kind: Kind
library_empty: Nothing is found.
library_unavailable: "This kind could not be searched just now: {kind}"
kind_dashboard: Dashboard
kind_analysis: Analysis
kind_filter_template: Filter template
kind_saved_query: Saved query
kind_segment: Segment
kind_report: Report
kind_report_template: Report template
kind_subscription: Subscription
kind_alert_rule: Alert rule
kind_group: Group
kind_space: Space
space_new: New space
space_help: What is put into a space is open to its members, each with their right in it.
space_none: There are no spaces yet.
group_new: New group
group_help: Share with a group, and whoever joins it later has the same access.
group_none: There are no groups yet.
group_viewer: Member
group_editor: Member
group_owner: Manages it
group_gone: A deleted group
team_name: Name
team_description: Description
team_members: Members
team_count: "{count} members"
team_count_one: "{count} member"
team_delete_help: Its members lose the access that it gave. Nothing else is deleted.
right_viewer: Can view
right_editor: Can edit
right_owner: Owner
right_of: The right of {name}
member_add: Add a person or a group
member_remove: Remove {name}
member_users: People
member_groups: Groups
share: Share
share_title: Sharing and tags
share_owner: Made by {name}
share_project: Everyone in the project
share_none: "None"
share_saved: Saved.
share_gone: It has been deleted, or is no longer shared with you.
share_help: You share the definition. Each person sees only the data that their own access allows.
share_figures_help: Its stored figures open only for those who may see all the data behind them. For anyone else it is run again on their own.
tags_help: With commas between them.
report_rerun: This report has data that you may not see, so it is being written on your own.
channels_whose_data: Whoever reads these channels gets the figures as {name} sees them, whatever their own access.

page_scenarios: Scenarios
scenarios_help: Assistants over your documents and records. One YAML file defines each.
scenario_tab_choose: Choose
scenario_tab_log: Audit log
scenario_open: Open
scenario_try: Try it on the demo
scenario_needs_model: Needs a language model
scenario_no_model: Works with no model
scenario_problems: These files are out of use
scenario_own: To add your own, put a YAML file in the server's scenarios folder. It shows here at once.
scenario_no_project: A scenario runs in a project, and you are in none yet.
scenario_create_project: Create a project
scenario_gone: There is no scenario {id}. The Scenarios page says if its file is at fault.
scenario_placeholder: Write to {name}
scenario_review: Review {name}
scenario_documents: Manage its documents.
scenario_audited: Runs are logged, and administrators can read them.
tool_query_demo_records: Reading the records
tool_calculate_rate: Calculating a rate
tool_check_required_fields: Checking the required fields
tool_generate_action_items: Planning the actions
output_general_answer: Answer with sources
output_document_review_report: Review report
output_ticket_response: Ticket reply
output_quality_report: Quality report
output_risk_audit_report: Audit report
output_own: Its own form
output_risk: "Risk: {level}"
output_priority: "Priority: {level}"
output_likelihood: "Likelihood: {level}"
output_escalate: Escalate
output_issues: Issues
output_no_issues: No issue is listed.
output_suggestion: "Suggestion: "
output_missing_clauses: Missing clauses
output_missing: Missing information
output_observations: What the records show
output_causes: Possible causes
output_actions: Actions
output_reply: Draft reply
output_copy: Copy the reply
output_copied: Copied.
raw_output: The model's reply, unchecked
level_low: Low
level_medium: Medium
level_high: High
decision_approve: "Recommended: approve"
decision_review: "Recommended: look into it"
decision_reject: "Recommended: reject"
action_task: Task
action_owner: Owner
action_priority: Priority
action_due: Due
passages: Passages
passages_cited: Sources
passages_other: "{count} passages that were not cited"
passages_other_one: "{count} passage that was not cited"
passage_number: Passage {number}
passage_cited: Cited
run_log_all: Everyone's runs, as each scenario's audit switches record them.
run_log_own: Your runs, as each scenario's audit switches record them. Administrators can read them too.
no_runs: No run is logged.
run_any: All
run_scenario: Scenario
run_status: Status
run_success: Answered
run_needs_clarification: Needed more
run_needs_confirmation: Asked to confirm
run_error: Error
run_message: Message
run_answer: Answer
run_refusals: Not accepted
run_tools: Tool calls
run_by: Run by
run_output: Structured output
run_withheld: Its content is left out, since it drew on a document that is private or deleted.
run_not_logged: This scenario does not log them.

# Signing in, and the Settings page
sign_in: Sign in
password: Password
no_password: No password, or forgotten it?
wrong_password: The user name or the password is wrong.
too_many_attempts: Too many wrong passwords. Try again in {minutes} min, or ask an administrator for a link.
link_spent: This link was used already, or has expired. Ask an administrator for another.
join_title: Choose your password
join_action: Save and sign in
password_current: Current password
password_new: New password
password_again: Repeat it
password_hint: At least {count} characters.
password_weak: That is too easy to guess. Use at least {count} characters, and five different ones.
password_differs: The two passwords are not the same.
password_wrong: The current password is wrong. If you have lost it, an administrator can reset it.
password_set: Set password
password_set_help: You have none yet. With one, you can sign in without a link.
password_change: Change password
password_change_help: A change signs you out on your other devices.
password_saved: Your password is saved.
page_settings: Settings
settings_profile: Profile
settings_keys: API keys
settings_members: Members
settings_users: Users
settings_models: Models
settings_usage: Usage
settings_audit: Audit log
settings_integrations: Integrations
revoke_all_section: After a leak
revoke_all: Revoke everything
revoke_all_title: Revoke all your credentials?
revoke_all_help: Ends all your sessions, API keys, JWTs and links. Your password stays.
role: Role
role_viewer: Viewer
role_analyst: Analyst
role_admin: Admin
roles_help: A viewer asks questions. An analyst also saves, shares, subscribes and sets alerts. An admin also manages the data, the model and the members.
administrator: Administrator
administrator_help: Manages users and models, and is an admin of every project.
keys_help: With a key, a program or an AI client acts as you.
no_keys: No keys yet.
key_add: New key
key_create: Create key
key_name: Name
key_name_example: What will use it
key_expiry: Expires
key_days: In {count} days
key_never: Never
key_role: Highest role
key_any_role: No limit
key_projects: Projects
key_projects_hint: With none ticked, it reaches them all.
key_once: Copy this key now. It is not shown again.
key_used: Last used {time}
key_unused: Never used
key_until: Valid until {time}
key_for_ever: Does not expire
key_expired: Expired
key_revoke: Revoke
key_revoke_title: Revoke {name}?
key_revoke_help: Whatever uses this key stops working at once.
members_of: Members of {name}
project_member_add: Add member
project_member_unknown: There is no such user. An administrator can invite them.
project_member_role: Role of {name}
project_member_remove: Remove
project_member_remove_title: Remove {name} from this project?
project_member_remove_help: They lose its data, groups and spaces at once. What they made stays.
user_id: User name or email
user_name: Display name
user_search: Find a user
no_users: No user matches.
user_roles: Roles
user_no_roles: In no project yet
user_add_role: Add a project
user_attributes: Attributes
user_attributes_hint: Row filters read these, to decide which rows the user sees. Put commas between values.
user_attribute: Attribute
user_values: Values
user_values_example: West, North
user_add_attribute: Add an attribute
user_repeat: "{name} is listed twice."
user_invite: Invite someone
user_make_invitation: Create invitation
user_edit: Edit {name}
user_invited: Invited
user_deactivated: Deactivated
user_signed_in: Last signed in {time}
user_never_signed_in: Has not signed in
user_reinvite: New invitation
user_reinvite_help: "{name} gets a new link, and the earlier one stops working."
user_reset: Reset password
user_reset_help: "{name} loses their password and is signed out. You get a link with which they choose another."
user_make_link: Create link
link_once: Send this link to {name}. It works once, until {time}, and is not shown again.
user_deactivate: Deactivate
user_deactivate_title: Deactivate {name}?
user_deactivate_help: Their sessions, keys and running answers end at once, and their subscriptions and alert rules are paused. What they made stays.
user_reactivate: Reactivate
endpoints_title: Language models
endpoints_help: Ordinary questions need none. Choose a default, and each agent uses it unless it has its own.
agent_default: Default
agent_supervisor: Chat
agent_query: Reading questions
agent_analyst: Why it moved
agent_report: Reports
agent_watcher: Alerts
agent_embedding: Document search (embeddings)
endpoint_none: No model
endpoint_local: No model of its own, so the built-in search is used
endpoint_from_default: Uses the default
endpoint_from_settings: From the server's settings
endpoint_then: falls back to {model}
endpoint_choose: Choose a model
endpoint_test: Test
endpoint_works: "{model} works, and took {seconds} s."
endpoint_model: Model
endpoint_url: Base URL
endpoint_url_hint: Leave it empty for the provider's own address.
endpoint_key: API key
endpoint_drop_key: Remove the stored key
endpoint_fallback: Fallback, for when this model fails
endpoint_tuning: Tuning and limits
endpoint_temperature: Temperature
endpoint_max_tokens: Longest reply, in tokens
endpoint_timeout: Longest silence, in seconds
endpoint_time_limit: Longest call, in seconds
endpoint_retries: Retries
endpoint_delete_help: Its key is forgotten. The default, or the server's settings, then apply.
usage_title: Model tokens
usage_help: A quota starts again at midnight UTC.
usage_today: "{used} today, with no limit"
usage_of_quota: "{used} of {daily_tokens} today"
usage_month: "{total} in 30 days"
usage_day: Day (UTC)
usage_tokens: Tokens
usage_none: No tokens were used in the last 30 days.
quota_set: Set quota
quota_of: Quota of {name}
quota_tokens: Tokens a day
quota_hint: Leave it empty for the server's default. Questions that need no model always work.
quota_spent: Quota spent
audit_help: Who did what, newest first. Secrets are masked.
audit_user: User
audit_operation: Operation
audit_project: Project
audit_outcome: Outcome
audit_since: From
audit_until: To
audit_search: Request contains
audit_any: Any
audit_ok: Succeeded
audit_failed: Failed
audit_forbidden: Forbidden
audit_nobody: Not signed in
audit_duration: Took
audit_trace: Trace
audit_none: No entry matches.

# The connections page
page_connections: Connections
connections_help: Use Leadline inside an AI client, and let its assistant use other systems' tools. Both go over MCP.
mcp_clients: Leadline in your AI client
mcp_clients_help: The client acts as you, and sees only what you may see. It needs no language model in Leadline.
mcp_client: Client
mcp_in_claude_code: Run this in a terminal.
mcp_in_claude_desktop: Add this to claude_desktop_config.json. Leadline must be installed on that computer; give the full path of the command.
mcp_in_cursor: Add this to ~/.cursor/mcp.json.
mcp_new_key: Fill in a new API key
mcp_key_once: The key is shown only now. Anyone who has it can act as you.
mcp_servers: Outside tools in Leadline
mcp_servers_help: The assistant may call these servers' tools. It asks before each call, until you trust a tool.
mcp_add: Add a server
mcp_edit: Edit “{name}”
mcp_none: No servers yet.
mcp_yours: The outside tools that the assistant may use for you in this project.
mcp_none_for_you: None. An administrator can add servers.
mcp_connecting: Connecting
mcp_connected: Connected
mcp_failed: Not reachable
mcp_off: "Off"
mcp_tools: "{count} tools"
mcp_tools_one: 1 tool
mcp_no_tools: No tools have been read from it.
mcp_sync: Check
mcp_switch_on: Switch on
mcp_switch_off: Switch off
mcp_delete_help: Its tools leave the assistant at once, and its stored URL and headers are deleted.
mcp_use: Use of {name}
mcp_use_confirm: Ask each time
mcp_use_trusted: Trusted
mcp_use_off: Not offered
mcp_trust_help: A trusted tool runs without asking, and may be sent data that the user can see. Trust ends when the server changes the tool.
mcp_schema: Its input
mcp_name: Name
mcp_name_hint: Small letters and digits. Its tools are called name__tool.
mcp_transport: Transport
mcp_http: Streamable HTTP
mcp_sse: SSE
mcp_stdio: Local command
mcp_url: URL
mcp_headers: Headers
mcp_headers_hint: "One on each line, as Name: value. They are stored encrypted."
mcp_headers_kept: "Empty keeps {names}. With a new URL, give them again."
mcp_bad_header: "Each header needs a line of its own, as Name: value."
mcp_command: Command
mcp_command_hint: Only those that the operator lists in LEADLINE_MCP_COMMANDS can be chosen.
mcp_role: Who may use it
mcp_role_admin: Project admins
mcp_role_analyst: Analysts and admins
mcp_role_viewer: All project members
mcp_projects: Projects
mcp_projects_hint: Their ids, with commas. Empty means all.
mcp_timeout: Seconds that a call may take

# An AI client's confirmation
page_confirm: Confirm a change
confirm_help: An AI client asks to do this as you. Approve it only if you asked for it.
confirm_done: Done. You can go back to your AI client.
confirm_unfinished: It was approved, but its outcome is not known yet.
confirm_finish: Finish it
confirm_bad_link: This link is not complete. Ask your AI client for it again.

page_documents: Documents
documents_help: Add policies, manuals and contracts, and find the passage that answers a question.
no_documents: This collection has no documents yet.
document_collection: Collection
document_collection_help: Choose one, or type a new name.
document_audience: Who can find new documents
document_private: Only the owner
document_for_project: Members of {name}
document_for_everyone: Everyone
document_kinds: PDF, Word (docx), Markdown, HTML or text.
document_add: Add documents
document_replace: Replace
document_delete_help: Its text is deleted, and no search will find it again.
document_too_large: "{name} is too large: a document can have {most} MiB."
document_queued: Waiting
document_reading: Reading
document_embedding: Indexing
document_keywords_only: Keywords only
document_chunks: "{count} passages"
document_chunks_one: "{count} passage"
document_try: Try a search
document_question: Question
document_search: Search
document_page: Page {page}
document_score: Score {score}
document_weak_match: Weak match
