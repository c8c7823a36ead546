conversation: in this conversation
project: in all your conversations in this project
all_projects: in all your conversations, in every project
kept_standing: "From now on, {scope}: {understood}. I add that to each later query that does not say otherwise."
kept_in_words: 'I will remember, {scope}: "{value}". It is not a filter that I can apply by myself, so only a language model can follow it.'
replaces: 'It replaces "{value}".'
expires: It expires on {day}.
to_drop: To drop it, say "forget {value}".
to_keep: To keep it for other conversations, say "remember {value}".
too_long: A fact can have {limit} characters. Say it more briefly.
too_many: "There are {limit} facts already, which is the most. Forget some first."
not_followed: 'You told me "{value}". That is not applied here, since only a language model can follow it. To drop it, say "forget {value}".'
left_to_the_model: 'You told me "{value}". Only the language model can follow that, so check that the reading shows it. To drop it, say "forget {value}".'

remembered: "I remember:"
listed: "- {value} ({scope}; {how})"
by_a_model: only a language model can follow it
nothing_remembered: I remember nothing that holds here. Say "remember …" or "from now on …" to add something.
forgotten: "I have forgotten:"
none_such: I remember nothing like that.
which_one: Which of these should I forget?
forget: forget {value}
