asking_the_model: This is more than a plain metric question, so the model is working on it.
model_removed: The model was removed while it was working. Set one, then ask again.
unsupported: The model's answer had a number that no result supports.
cut_off: The model's reply was cut off at its length limit.
empty_reply: The model sent an empty reply.
going_round: The model kept calling tools without coming to an answer.
ask_again: Ask again more narrowly, or choose another model.
in_its_place: The computed summary stands in its place.
cancelled: You stopped this turn.

go_ahead: Shall I go ahead?
changes: "It makes {count} change(s) to the model: {changes}."
change_added: adds {place}
change_changed: changes {place}
change_removed: removes {place}
saved: Saved.
as_read: "{summary} ({reading})"
carried_out: "Done, as you approved: {summary}"
not_carried_out: "Not done: {summary}"
rejected: The change was not approved, so nothing was done.

no_such_result: "This conversation has no result #{number}."
no_result_yet: There is no result to show yet. Ask a question first.
one_reference: Without a language model, a message can build on only one earlier result.
no_such_chart: That result does not suit such a chart.
no_pie_chart: A pie chart needs all the parts of one total, twelve at most and none negative.

project_tables: "This project has {count} table(s): {tables}."
attached_tables: "{count} table(s) are attached to this conversation: {tables}."
project_metrics: "Besides counts, sums and averages, there are {count} named metric(s): {metrics}."
table_attached: "{name} is now the table {table} in this conversation, with {rows} rows."
document_attached: "{name} can now be read in this conversation."
from_attachments: This is from the attached files, not from the project's data.
passages_from: "These passages of {name} match your words:"
report_progress: "{done} of {count} steps are done…"
