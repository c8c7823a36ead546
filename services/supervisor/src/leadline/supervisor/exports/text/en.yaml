still_cut: This file has only the first {shown} of {total} rows. Narrow the question to get the rest.
cut_name: "{name}-first-{shown}-of-{total}-rows"
left_out: "The rows of {project} could not be read: {reason}"
