means: "{name} = {definition}."
was_defined: "Until now: {definition}."
bad_arithmetic: The definition's arithmetic is not complete. Write it like “quantity times unit price” or “revenue minus cost”.
unknown_phrase: “{phrase}” is not a measure or a metric that I know in this project.
which_number: “{phrase}” could be {options}. Put its table's name in front.
not_one_number: “{phrase}” is not one number. A definition has no period, grouping or ranking; questions add those.
which_table: Those columns are in {tables}. Put the table's name in front of “{column}”.
not_one_table: Columns can be multiplied only within one table, and these are in different ones.
column_times_total: >-
  A column cannot be multiplied by a total. Say which of its totals you mean, as in “orders times average price”.
total_and_average: >-
  “{total}” is a total and “{average}” is an average or a rate, so they cannot be added or subtracted. Say which you
  mean, as in “minus the sum of discount”, “times (1 - discount)”, “the average of (price minus cost)” or
  “(revenue minus cost) divided by revenue”.
percent_of_what: >-
  It is not clear what the {percent}% is a part of. Write it like “(revenue minus cost) times 1.2”, or “plus 0.2” for
  points of a rate.
depends_on_it: “{other}” is itself worked out from {name}, so {name} cannot be defined by it. Choose a new name.
earlier_name: "earlier {name}"
without_a_number: To subtract it, write “minus {phrase}”. For the rows that lack it, write “where {phrase} is missing”.
repeated_column: “{column}” is copied onto several rows, so adding it up would count it more than once.
no_such_metric: "There is no metric {name}. These exist: {metrics}."
no_such_model_table: The model has no table {table}.
no_language_model: Suggestions need a language model, and none is configured. Set LEADLINE_MODEL, or use set_model_endpoint.
suggestions_cut_off: The language model's reply was cut off. Ask about fewer tables.
