# Questions in English. leadline/analysis/grammar.py explains the patterns, and actions.py the actions.
# From the project's model come <table>, <dimension>, <measure>, <time>, <metric> and the three kinds of value.
# A question is a row of clauses.
words:
  function:
    total: [total, overall, combined]
    sum: [sum, summed]
    avg: [average, avg, mean]
    median: [median]
    max: [maximum, max]
    min: [minimum, min]
  extreme:
    max: [highest, largest, biggest, greatest, longest]
    min: [lowest, smallest, shortest]
  most:
    down: [most, highest, largest, biggest, greatest, maximum, max, top]
    up: [least, fewest, lowest, smallest, minimum, min]
  top:
    down: [top, highest, largest, biggest, leading]
    up: [bottom, lowest, smallest]
  direction:
    down: [descending, desc, in descending order, highest first, largest first, "[from] (high|highest) to (low|lowest)"]
    up: [ascending, asc, in ascending order, lowest first, smallest first, "[from] (low|lowest) to (high|highest)"]
  grain:
    hour: [hour]
    day: [day, date]
    week: [week]
    month: [month, calendar month]
    quarter: [quarter]
    year: [year, calendar year]
  grains:
    hour: [hours]
    day: [days, dates]
    week: [weeks]
    month: [months]
    quarter: [quarters]
    year: [years]
  every:
    hour: [hourly, hour by hour]
    day: [daily, day by day]
    week: [weekly, week by week]
    month: [monthly, month by month]
    quarter: [quarterly, quarter by quarter]
    year: [yearly, annual, annually, year by year]
  op:
    gt: [over, above, "(more|greater|higher|larger|bigger|longer) than", exceeding, exceeds, ">"]
    gte: [at least, no less than, "(greater|more) than or equal to", "> =", "≥"]
    lt: [under, below, "(less|fewer|lower|smaller|shorter) than", "\\<"]
    lte: [at most, no more than, up to, less than or equal to, "\\< =", "≤"]
    in: [equal to, equals, exactly, "="]
  op_after:
    gte: ["or (more|higher|above|greater)", "and (above|up|over)", "+"]
    lte: ["or (less|lower|below|fewer)", "and (below|under)"]
  scale:
    1000: [k, thousand]
    1000000: [m, million]
    1000000000: [b, bn, billion]
  is:
    is: [is, are, was, were, "=", ":", equals, is equal to, "[is] in", of]
  by:
    by: ["[(broken down|split|split up|grouped|group|segmented)] by", "(for|in|of|on|at|by|from|with|across) (each|every)", each, every, across]
  preposition:
    in: [in, from, for, "on", at, of, with, by, via, through, using, within, under, among]
  not:
    not: [not, "n ' t", excluding, exclude, except, except for, other than, outside, outside of, apart from, without, "non [-]"]
  and:
    and: [and, ",", ", and", "&", as well as, along with, together with]
  having:
    having:
      - "[who|that|which] (has|have|had|having)"
      - "[who|that|which] [has|have|had] (placed|made|generated|brought [in]|got|received|submitted|wrote|written|posted|saw)"
      - with
  filler:
    filler:
      - (what|what ' s|whats|is|are|was|were|be|been|there|the|a|an|do|does|did|we|i|our|my|it|that|who|which)
      - (have|has|had|got|get|make|made|placed|issued|generated|recorded|earn|earned|located|based|live|lives|living)
      - (please|me|can you|could you|would you|tell me|tell us|i want to know|i want to see|i need|let me see)
      - (calculate|compute|plot|chart|graph|all|exist|exists|come|came|belong to|belongs to|work|works)
      - (in total|overall|altogether|in all|all time|all - time|of all time|ever|so far|in the database|how much)
      - (breakdown|breakdown of|break down|distribution|distribution of|summary of)
      - (?|.|,|!|:|;|")

rules:
  number:
    scaled: ["<number> <scale>"]
    same: ["($|€|£|¥) <number>", "<number> (dollars|euros)"]

  # Names, with the table or role that they belong to.
  entity:
    same: ["<table>"]
    owned: ["<owner:table> [' s|'] <thing:table> ~0.5", "<thing:table> of [the] <owner:table> ~0.5"]
  attribute:
    same: ["<dimension>"]
    owned: ["<owner:entity> [' s|'] <thing:dimension> ~-0.5", "<thing:dimension> of [the|a|an] <owner:entity> ~-0.5"]
  amount:
    same: ["<measure>"]
    owned:
      - "<owner:entity> [' s|'] <thing:measure> ~-0.5"
      - "<thing:measure> (of|for|in|on|from) [the|a|an|all|all the|our] <owner:table> ~-0.5"
  moment:
    same: ["<time>"]
    owned: ["<owner:entity> [' s|'] <thing:time> ~-0.5"]
  field:
    same: ["<attribute>", "<entity>"]

  # Filters.
  values:
    same: ["<value>"]
    one_of: ["<first:value> (or|, or|,|/) <rest:values>", "<first:value> (and|, and|&) <rest:values> {word=and}"]
  introduced_values:
    same: ["<introduced_value>", "\" <any_value> \"", "' <any_value> '"]
    one_of:
      - "<first:introduced_value> (or|, or|,|/) [<_:preposition>] [the] <rest:introduced_values>"
      - "<first:introduced_value> (and|, and|&) [<_:preposition>] [the] <rest:introduced_values> {word=and}"
  any_values:
    same: ["<any_value>", "\" <any_value> \"", "' <any_value> '"]
    one_of: ["<first:any_value> (or|, or|,|/) <rest:any_values>", "<first:any_value> (and|, and) <rest:any_values> {word=and}"]
  field_test:
    value_of: ["<field> [<_:is>|named|called] <values:any_values> ~-1", "<values:introduced_values> <field> ~-1"]
    value_within: ["<table> [<_:is>] <values:introduced_values> ~-0.5"]
    compared:
      - "<field:amount> [<_:is>] <op> <number>"
      - "<field:attribute> [<_:is>] <op> <number>"
      - "<field:amount> [<_:is>] <number> <op:op_after>"
      - "<field:attribute> [<_:is>] <number> <op:op_after>"
      - "<field:amount> [<_:is>] (between|from) <number> (and|to|-) <upper:number> {op=between}"
      - "<field:attribute> [<_:is>] (between|from) <number> (and|to|-) <upper:number> {op=between}"
      - "<field:amount> (is|=|of) <number> {op=in} ~1"
      - "<field> [is|=|#] <number> {op=in} ~1"
      - "<op> <number> <field:measure>"
  field_tests:
    same: ["<field_test>"]
    negated: ["<parts:unlike>"]
  unlike:
    value_of: ["<field> ((is|are|was) not [in]|! =|\\< >|other than|not) <values:any_values> ~-1"]
  restriction:
    same:
      - "[<_:preposition>|where|whose|when|having] [a|an|the|their] <field_tests>"
      - "<_:preposition> [the] <introduced_values>"
    called: ["(named|called|titled) <values:any_values>"]

  # What is measured.
  noun:
    count: ["<things:entity> {bare=yes} ~0.6", "<things:id> {bare=yes} ~0.9"]
    measured: ["<measure:amount>"]
    same: ["<metric> ~-0.1"]
  id:
    identified: ["<dimension>"]
  adjective:
    same: ["<values>", "<field_test> ~0.5"]
    negated: ["non [-] <parts:values>"]
    hint: ["new {kind=new} ~2.5"]
    series: ["<grain:every> ~2.5"]
    timed: ["<time> ~3"]
  subject:
    together: ["<noun>", "<adjective> [' s] <subject>"]
  kinds:
    count: ["<things:attribute> ~1"]
  quantity:
    same: ["<subject>"]
    counted:
      - "(how many|[the] [total] (number|count|no .|#) of|count [all] [the]) [distinct|unique|different] [of the|of our|the] <parts:subject> ~-0.6"
      - "(how many|[the] [total] (number|count|no .|#) of|count [all] [the]) [distinct|unique|different] <parts:some_kinds>"
      - "(distinct|unique) (<parts:subject>|<parts:some_kinds>)"
      - "<parts:subject> (count|counts) ~-0.5"
    aggregated:
      - "<function> [of] [the|all] <parts:subject>"
      - "<parts:subject> (on average) {function=avg}"
      - "<function:extreme> <parts:subject> ~1"
  some_kinds:
    together: ["<kinds>"]

  # Groups.
  group:
    grouping: ["<by:field>", "<by:amount> ~1.5"]
    series:
      - "<grain> ~2.5"
      - "<grain:grains> {plural=yes} ~2.5"
      - "<time:moment> {grain=day} ~0.8"
      - "<time:moment> <grain> ~1"
      - "<time:event> <grain> ~1.2"
      - "<grain> of (<time:moment>|<time:event>) ~1"
    together: ["<adjective:values> <group> ~0.5"]
  event:
    time_of_table: ["<table>"]
  groups:
    together: ["[the|their|its] <group>", "<group> (<_:and>|then|and then) [by|per] <groups>"]
  asked:
    ranked: ["(which|what) [are the] [<count:integer>] <parts:group>"]
  leader:
    ranked: ["[the] [<count:integer>] <parts:group>"]

  when:
    together: ["[in|on|for|during|over|within|from|of|throughout|across] [the] <period>"]

  clause:
    same: ["<quantity>", "<restriction>", "<when>", "<_:by> <groups>", "<asked>"]
    unintroduced: ["[only] <values> [only] ~0.3"]
    negated: ["<_:not> (<parts:restriction>|<parts:introduced_values>)", "<_:not> (located|based|living) <parts:restriction>"]
    per: ["per <parts:groups>"]
    series: ["<grain:every> ~2.5", "over time", "(trend|trends) [of|in|for]"]
    timed:
      - "<time:moment> [is|was|were] <when> ~-0.5"
      - "<time:moment> (<_:by>|per) <groups> ~-0.4"
      - "(by|using|based on|on) <time:moment> ~1"
      - "<time> ~1"
    mention:
      - "(of|for|in|from|on|across|among|over|by all) [all] [the|our] <parts:subject> ~0.2"
      - "<_:having> [a|an|any|at least (one|1)] <parts:subject> {linked=yes} ~0.2"
      - "(do|does|did) [the|our] <parts:subject> (have|come from|live in|belong to) ~0.2"
    ranked:
      - "[the] <direction:top> [<count:integer>] <parts:group>"
      - "[the] <count:integer> <direction:top> <parts:group>"
      - "[only] [the] <direction:top> <count:integer> [only] ~1"
    ranking:
      - "(by|ranked by|based on|in terms of|for|in) [the|their] <parts:quantity> ~0.1"
      - "(<_:having>|was|is|were|are) [the] <direction:most> <parts:quantity> ~0.1"
      - "<leader> <_:having> [the] <direction:most> <parts:quantity>"
      - "<parts:quantity> [the] (most) {direction=down} ~0.2"
      - "<parts:quantity> [the] (least) {direction=up} ~0.2"
    ordered:
      - "[sorted|ordered|ranked] <direction>"
      - "(sorted|ordered|ranked|sort|order) by [the] <parts:quantity> [,] <direction> ~-1"
      - "(sorted|ordered|ranked|sort|order) by [the] <parts:quantity> {direction=down} ~-0.5"
    hint:
      - "(list|list all|names of|who are|details of) {kind=listing}"
      - "(show|display|give|get|find|return|see|what are) [me|us] {kind=showing} ~-0.05"
      - "<_:and> {kind=and} ~0.05"
    together: ["<_:filler>"]
