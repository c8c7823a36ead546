tagline: Ask your data. Get the exact number.
signing_in: Signing you in…
sign_in_help: "Leadline has no passwords. Open a sign-in link, which this command prints:"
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
no_project_title: No data yet
no_project_help: "Connect a PostgreSQL database, or start Leadline with --demo:"
time_zone: Days are in
change_time_zone: Time zone, such as Asia/Shanghai
working: Working
steps: Steps
query_data: Querying the data
describe_data: Reading the data model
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
connection_lost: Leadline cannot be reached. Reload the page to see the answer.
no_value: (none)
"yes": "yes"
"no": "no"
