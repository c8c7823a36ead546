cut_name: "{name}-first-{shown}-of-{total}-rows"
left_out: "The rows of {project} could not be read: {reason}"
