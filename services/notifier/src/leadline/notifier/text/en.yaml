open: Open in Leadline
test_title: A test from Leadline
test_line: The channel “{channel}” works. Reports and alerts of the project {project} can be sent to it.

undelivered_title: "Not delivered: {title}"
undelivered_line: Leadline gave up sending it to “{channel}”.
undelivered_advice: The delivery log has this and any later failures, and can try them again.
redirected_title: The channel “{channel}” now points elsewhere
redirected_line: "{user} changed where it sends. Check that your reports and alerts should still go there."
unknown_channel: Unknown channel

# Why a delivery failed
gone: The channel has been deleted, or is no longer open to the sender.
no_mail_server: There is no mail server. Give the channel its own, or ask the operator to set LEADLINE_SMTP_URL.
stopped: "{why}"
unexpected: Leadline failed unexpectedly. Its log has the cause.
interrupted: Leadline was stopped during the last attempt, so the message may have arrived.
unreachable: "Cannot connect to {host}: {reason}"
no_answer: "{host} took the request and gave no answer, so the message may have arrived."
redirect: "{host} answered with a redirect ({status}), which is not followed. Give the channel the final URL."
status: "{host} answered with status {status}. {reason}"
refused: "{host} refused the message: {reason}"
unconfirmed: "{host} did not confirm the message. Check the channel's kind and URL. It answered: {reason}"
login: "{host} refused the user name or password ({status})."
recipients: "{host} refused {count} of {total} recipients: {reason}"
