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
outside_call: Call {tool} on the outside server {connection}.
outside_not_sent: "{problem}, so {tool} was not called. Try again later, or tell an administrator."
outside_unknown: "{problem}. {tool} may or may not have been carried out, and was not sent again. Check there before you ask again."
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

semicolon: "; "
needs_a_model: "{name} needs a language model, and none is set. An administrator can set one with LEADLINE_MODEL or set_model_endpoint."
tools_closed: "This run could not use {tools}: your role does not allow it, or its connection is gone."
no_passages: "No passage was found to go by. Documents for this scenario are added to the collection '{name}'."
passages_found: "{count} passage(s) were found."
best_passages: "No language model is set, so here are the passages that match best:"
nothing_found: "No document that you can search is about “{about}”. Ask in other words, or add one to the collection '{name}'."
not_in_the_documents: "The documents do not answer this. What is missing: {missing}"
which_document: Which document shall I review? Name its file, attach it, or paste its text after a colon.
nothing_to_review: There is no document to review. Add one to this scenario, attach one, or paste its text.
review_this: "Review {name}"
too_long_to_review: "That is {count} passages, and one review can read {most}. Split the document, or choose fewer."
reading: "Reading {names} from start to end."
read_so_far: "{done} of {count} passages are read."
read_whole: "All {count} passage(s) of {names} were read."
read_message: The text of the message was reviewed.
part_unread: A part of the document could not be reviewed, so there is no report.
notes_shortened: The notes on the document's parts were too long for one prompt, so the answer was written from shortened ones.
left_out: "{count} item(s) of the model's were left out in whole or in part, since a citation, a quotation or a number in them could not be verified."
withheld: (Withheld, since it had a number or a citation that could not be verified. Read the source.)
not_approved: The model would approve this, but something is open or the item itself was not seen, so a person should look.
unverified: The model's answer had a citation, a quotation or a number that its sources do not support, so it is not shown.
unparsable: "The model's answer could not be read, even after a second try. {reason}"
