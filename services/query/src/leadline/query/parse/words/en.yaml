# Questions in English. leadline/analysis/grammar.py explains the patterns, and actions.py the actions.
# From the project's model come <table>, <dimension>, <measure>, <time>, <metric>, <verb>, <superlative>
# and the three kinds of value. <text> is a single word, or anything in quotes.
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
    max: [highest, largest, biggest, greatest, longest, peak]
    min: [lowest, smallest, shortest]
  most:
    down: [most, best, highest, largest, biggest, greatest, maximum, max, top]
    up: [least, worst, fewest, lowest, smallest, minimum, min]
  top:
    down: [top, highest, largest, biggest, leading, best, strongest, "(best|top) [-] (selling|performing|earning|grossing)"]
    up: [bottom, lowest, smallest, worst, weakest]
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
    in: [in, from, for, "on", at, of, with, by, via, through, using, use, uses, used, within, under, among, "(live|lives|living) in"]
  not:
    not: ["not [counting|including]", "(isn|aren|wasn|weren|don|doesn|didn|hasn|haven) ' t", excluding, exclude, "except [for]", other than, "[from] outside [of]", apart from, "(leaving|leave) out", ignoring, ignore, minus, "non [-]", but not]
  and:
    and: [and, ",", ", and", "&", as well as, along with, together with]
  versus:
    vs: ["vs [.]", versus, "(compared|in comparison|relative) (to|with)", against]
  having:
    having:
      - "[who|that|which] (has|have|had|having)"
      - "[who|that|which] [has|have|had] (placed|made|generated|brought [in]|got|received|submitted|wrote|written|posted|saw|did|contain|contains|earned|handled|released)"
      - (with|where|whose)
  lacking:
    lacking:
      - "[who|that|which] (has|have|had|having|with|placed|made) (no|zero)"
      - "(without|lacking|missing) [a|an|any]"
      - "[who|that|which] [have|has|had] (never|not) (had|placed|made|received|got) [a|an|any]"
      - "[who|that|which] (do not|does not|did not|don ' t|doesn ' t|didn ' t|haven ' t|hasn ' t) (have|place|placed|make|made) [a|an|any]"
      - "[who|that|which] [are|is] (not|aren ' t|isn ' t) (in|on|part of) any"
  never:
    never: ["[who|that|which] [have|has|had|were|was|did|do] (never|not) [been|ever]", "[who|that|which] (haven|hasn|didn|weren) ' t [been|ever]"]
  match:
    contains: ["[that|which] (contain|contains|include|includes)", containing, including, like]
    not_contains: ["[that|which] (do not|does not|don ' t|doesn ' t) contain", not containing]
    starts_with: ["[that|which] (start|starts|starting|begin|begins|beginning) with"]
    ends_with: ["[that|which] (end|ends|ending) (with|in)"]
  seconds:
    1: [second, seconds, sec, secs]
    60: [minute, minutes, min, mins]
    3600: [hour, hours]
  currency_sign:
    USD CAD AUD NZD SGD HKD TWD MXN: [$]
    EUR: [€]
    GBP: [£]
    CNY RMB JPY: [¥]
  currency:
    USD CAD AUD NZD SGD HKD TWD: [dollar, dollars]
    USD: [usd]
    EUR: [euro, euros, eur]
    GBP: [pounds, gbp]
  age_unit:
    week: [week]
    month: [month]
  tally:
    rows: [times]
  distinct:
    distinct: [distinct, unique, different]
  newest:
    down: [latest, newest, most recent, last]
    up: [earliest, oldest, first]
  share:
    share: ["[the] (share|percentage|percent|proportion|fraction|%) [of] [the|our] [total|all]"]
  list:
    list: ["(show|display|give|get|find|return|see) [me|us]", "(who|what) are"]
  filler:
    filler:
      - (what (' s|is|are|was|were)|whats|is|are|was|were|be|been|there|the|a|an|do|does|did|we|i|our|my|it|that|they|their)
      - (have|has|had|got|get|make|made|place|placed|issue|issued|generate|generated|recorded|located|based)
      - (please|pls|me|us|can you|could you|would you|can i|tell me|tell us|i want to know|i want to see|i need|let me see|i ' d like|i ' d like to see|hi|hey|thanks)
      - (calculate|compute|rank|hello|hey there|thank you|plot|chart|graph|all|exist|exists|come|comes|came|belong to|belongs to|work|works|bring in|brought in|pull|pull up)
      - (in total|overall|altogether|in all|in the database|combined|together|currently|right now|inclusive|there are|in the (catalog|catalogue|store|shop|library|system))
      - (' s|' ve|' re|'|look after|looks after|handle|handles|manage|manages|support|supports|serve|serves|assigned to|lasted|lasting|offer|carry|see|saw|happened|occurred|their|its|his|her|for us|for me|quick question|quickly|just)
      - ((came|come|comes) in|with us|to date|as of (now|today)|at the moment|do we have|we have|on record|serving|took|taken in|triggered|out of curiosity|ok|okay|so|sum up|add up|adds up to|added up)
      - (breakdown|breakdown of|break down|distribution|distribution of|summary of|split [of]|ran|run|at least once|how (did|is|are|has|have|was|were|does)|doing|looking|look like|bringing [in]|getting|go|going)
      - (?|.|,|!|:|;|"|\(|\))

rules:
  number:
    scaled: ["<number> <scale>"]
  id_number:
    in_figures: ["<integer>"]
  bound:
    same: ["<number>"]
    money: ["<currency:currency_sign> <number>", "<number> <currency>"]
  limit:
    same: ["<bound>"]
    scaled: ["<number> (%|percent) {scale=hundredth}"]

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
    restated: ["<first:amount> in <second:measure> ~-2"]
  moment:
    same: ["<time>"]
    owned: ["<owner:entity> [' s|'] <thing:time> ~-0.5"]
  field:
    same: ["<attribute>", "<entity>"]

  # Filters.
  values:
    same: ["<value>"]
    one_of:
      - "<first:value> (or|, or|,|/) <rest:values>"
      - "<first:value> \\( <rest:value> \\)"
      - "<first:value> (and|, and|&) <rest:values> {word=and}"
      - "<first:value> <_:versus> <rest:values> {word=vs}"
  introduced_values:
    same: ["<introduced_value>", "\" <any_value> \"", "' <any_value> '"]
    one_of:
      - "<first:introduced_value> (or|, or|,|/) [<_:preposition>] [the] <rest:introduced_values>"
      - "<first:introduced_value> (and|, and|&) [<_:preposition>] [the] <rest:introduced_values> {word=and}"
      - "<first:introduced_value> <_:versus> [<_:preposition>] [the] <rest:introduced_values> {word=vs}"
  any_values:
    same: ["<any_value>", "\" <any_value> \"", "' <any_value> '"]
    one_of:
      - "<first:any_value> (or|, or|,|/) <rest:any_values>"
      - "<first:any_value> (and|, and) <rest:any_values> {word=and}"
      - "<first:any_value> <_:versus> <rest:any_values> {word=vs}"
  numeric:
    same: ["<amount>", "<attribute>"]
  searched:
    same: ["[the (word|letter|text)] <text>"]
  field_test:
    value_of: ["<field> [<_:is>|named|called] <values:any_values> ~-1", "<values:introduced_values> <field> ~-1"]
    value_within: ["<table> [<_:is>] <values:introduced_values> ~-0.5"]
    compared:
      - "<field:numeric> [<_:is>] <op> <number:bound>"
      - "<field:numeric> [<_:is>] <number:bound> <op:op_after>"
      - "<field:numeric> [<_:is>] (between|from) <number:bound> (and|to|-) <upper:bound> {op=between}"
      - "<field:attribute> <number:bound> (to|-) <upper:bound> {op=between}"
      - "<field:amount> (is|=|of|at) <number:bound> {op=in} ~1"
      - "<field:attribute> [is|=|#] <number> {op=in} ~1"
      - "<field:entity> [is|=|#] <number:id_number> {op=in} ~1"
      - "<op> <number> <field:measure>"
      - "<number> <field:measure> <op:op_after>"
      - "between <number> and <upper:number> <field:measure> {op=between}"
    in_units:
      - "[<field:amount> [<_:is>]] <op> <number> <unit:seconds> [long] ~2.5"
      - "[<field:amount> [<_:is>]] <number> <unit:seconds> <op:op_after> ~2.5"
      - "[<field:amount> [<_:is>]] (between|from) <number> (and|to|-) <upper:number> <unit:seconds> [long] {op=between} ~2.5"
    priced:
      - "[priced|costing|worth|cost|costs] <op> <number:bound> ~3"
      - "[priced|costing|worth|of] <number:bound> <op:op_after> ~3"
      - "[priced|costing|worth] between <number:bound> and <upper:bound> {op=between} ~3"
      - "(priced at|priced|costing|cost|costs) <number:bound> {op=in} ~3"
    matching:
      - "<field> <op:match> <text:searched>"
      - "[<_:having>] <text:searched> in (the|their|its) <field> {op=contains}"
      - "<field> <_:having> <text:searched> in (the|their|its) name {op=contains} ~0.5"
      - "<field> (whose name|name|with a name|with names) <op:match> <text:searched> ~0.5"
    same: ["segment is <values>"]
    name_matching: ["<op:match> <text:searched> ~3"]
    missing:
      - "<field:numeric> [is|are] (missing|null|empty|blank|unknown|not set)"
      - "<field:numeric> [is|are] (present|not null|not empty|set|filled in) {op=not_null}"
  field_tests:
    same: ["<field_test>"]
    negated: ["<parts:unlike>"]
  unlike:
    value_of: ["<field> ((is|are|was) not [in]|! =|\\< >|other than|not) <values:any_values> ~-1"]
    same: ["segment is not <values>"]
  restriction:
    same:
      - "[<_:preposition>|<_:having>|when] [a|an|the|their] <field_tests>"
      - "(billed|sold|invoiced) in [the] <introduced_values>"
      - "<_:preposition> [the] <introduced_values>"
    apart: ["between <values:introduced_values>"]
    called: ["(named|called|titled) <values:any_values>"]
    destination: ["[billed|sent|delivered|invoiced] to [the] <values:introduced_values>"]
    missing:
      - "<_:lacking> <field:numeric> [listed|recorded|set|on file|information|info]"
      - "<_:having> (a|an) <field:attribute> [listed|recorded|set|on file] {op=not_null} ~0.5"

  # What is measured.
  noun:
    count: ["<things:entity> {bare=yes} ~0.6", "<things:id> {bare=yes} ~0.9"]
    measured: ["<measure:amount>"]
    same: ["<metric> ~-0.1"]
    such_rows: ["<values:value> ~1.2"]
    at_ages: ["<ages> <metric>", "<metric> [at|on|for|-] <ages>", "<metric> <ages:bare_age>", "<unit:age_unit> [-] <ages:bare_age> <metric> ~-0.1"]
  bare_age:
    ages: ["<first:integer>"]
  age:
    same: ["(day|d) [-] <integer>", "<integer> [-] (day|days|d)"]
  ages:
    ages: ["<first:age> [(<_:and>|/) <rest:ages>]", "next [-] day [<_:and> <rest:ages>] {first=1}"]
  id:
    identified: ["<dimension>"]
  adjective:
    same: ["<values>", "<field_test> ~0.5"]
    negated: ["non [-] <parts:values>"]
    hint: ["new {kind=new} ~2.5"]
    series: ["<grain:every> ~2.5"]
    timed: ["<time> ~-0.3"]
  subject:
    together: ["<noun>", "<adjective> [' s|'] <subject>", "<period> [' s|'] <subject> ~0.3"]
    units_sold: ["<parts:subject> [were|was|have been|did we|do we|have we|we] (sold|sell)"]
  kind:
    countable: ["<attribute>"]
  kinds:
    count: ["<things:kind> ~1"]
  some_kinds:
    together: ["<kinds>"]
  how_many:
    together: ["(how many|[the] [total] (number|count|no .|#) of|count [all] [the]) [of the|of our|the]"]
  total:
    same: ["<subject>"]
    counted:
      - "<_:how_many> <parts:subject> ~-0.6"
      - "<_:how_many> <parts:some_kinds>"
      - "[<_:how_many>] <_:distinct> (<parts:subject>|<parts:some_kinds>) {distinct=yes} ~-0.3"
      - "<parts:subject> (count|counts) ~-0.5"
  quantity:
    same: ["<total>"]
    aggregated:
      - "<function> [of] [the|all] <parts:total>"
      - "<parts:subject> (on average) {function=avg}"
      - "<function:extreme> <parts:subject> ~1"
    average_per_unit:
      - "(average|avg|mean) [of] <parts:total> (per|a|each) <grain> ~2.5"
      - "<parts:total> (per|a|each) <grain> [,] on average ~2.5"
      - "on average [,] <parts:total> (per|a|each) <grain> {stated=yes} ~2.5"
    average_per_thing:
      - "(average|avg|mean|on average [,]) [of] <parts:total> (per|in an|in a|on an|on a) <thing:field>"
      - "<parts:total> (per|does (a|an|each)) <thing:field> [have] [,] on average"
    worth:
      - "(average|avg|mean) <parts:subject> [size] {function=avg} ~1.5"
      - "[total] (value|worth) of [all] [the] <parts:subject> {function=sum} ~2.5"
    ratio: ["ratio of [the] <above:quantity> to [the] <below:quantity>", "[average|avg] <above:total> per <below:metric>"]
    extreme_row: ["<superlative> [single] <table> ~1"]
    average_by: ["(average|avg|mean) [of] <parts:total> per <by:groups>"]
    percentile: ["(<number:ordinal>|<number:integer> (st|nd|rd|th)) percentile [of] [the] <parts:subject>", "p <number:integer> [of] <parts:subject>"]
    extreme_time: ["(latest|most recent|last) <time:moment> {function=max} ~1", "(earliest|first) <time:moment> {function=min} ~1"]
    running: ["(cumulative|accumulated|running total [of]|running) <parts:quantity>"]
    rolling:
      - "(<days:age> (rolling|moving|trailing)|(rolling|moving|trailing) <days:age>) [sum of|total of] <parts:total>"
      - "(<days:age> (rolling|moving|trailing)|(rolling|moving|trailing) <days:age>) (average|avg|mean) [of] <parts:total> {mean=yes} ~-0.5"
    shared:
      - "<_:share> <parts:total>"
      - "<parts:total> (share|mix|percentage|as [a] <_:share>)"
      - "<values> [' s|'] <_:share> <parts:total> ~-0.1"
      - "<values> <parts:total> (share|as [a] <_:share>) ~-0.1"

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
    ranked: ["[<_:preposition>] (which|what) [are the|of our] [<count:integer>] <parts:group>"]
  leader:
    ranked: ["[the] [<count:integer>] <parts:group>"]
  columns:
    columns: ["<first:column> [<_:and> <rest:columns>]"]
  column:
    same: ["<dimension>", "<measure>", "<time>", "<table> ~0.5"]
  column_list:
    columns: ["<first:dimension> [<_:and> <rest:columns>]"]
  wanted:
    shown:
      - "[the|their|its] <first:attribute> [name|names] [<_:and> <rest:wanted>]"
      - "[the|their|its] (<first:entity>|<first:quantity>) [<_:and> <rest:wanted>]"
  fillers:
    together: ["<_:filler> [<_:fillers>]"]
  mentioned:
    owner: ["<parts:subject>"]
  deed:
    done: ["<verb>"]
    done_to: ["<verb> [a|an|any] <parts:subject>"]
  tested:
    same: ["<quantity>", "<deed> ~0.5", "<gaining> ~0.5"]

  members:
    members: ["<values:value>"]
  listing:
    hint: ["(<_:list>|list|[<_:list>] [a|the] [distinct] list of) {kind=listing}"]

  when:
    together: ["[in|on|for|during|over|within|from|of|throughout|across] [the] <period>"]
  earlier:
    comparison:
      - "[the] (previous|prior|preceding) <unit:grain> ~1"
      - "the <unit:grain> before [that] ~1"
      - "a <unit:grain> (ago|earlier) ~1"
      - "[the] same (period|time|<_:grain>) (last|a|the previous|of last) <unit:grain> [ago|earlier]"
      - "[the] (previous|prior|preceding) period {unit=period}"

  clause:
    unit: ["in <unit:seconds>", "\\( [in] <unit:seconds> \\)"]
    same:
      - "<earning> ~0.5"
      - (<quantity>|<restriction>|<when>|<asked>)
      - "<_:by> <groups>"
      - "<_:versus> <earlier>"
      - "(?|.) (return|show|give|include|list) [me] [both] <wanted> ~-0.5"
    unintroduced: ["[only|just] <values> [only] ~0.3"]
    negated:
      - "<_:not> (<parts:restriction>|[the] <parts:introduced_values>)"
      - "<_:not> (located|based|living) <parts:restriction>"
      - "without <parts:introduced_values> {of_rows=yes}"
    per: ["per <parts:groups>"]
    series: ["<grain:every> ~2.5", "over time", "(trend|trends) [of|in|for]", "(curve|timeline) ~0.1"]
    timed:
      - "<time:moment> [is|was|were] <when> ~-0.5"
      - "<time:moment> (<_:by>|per) <groups> ~-0.4"
      - "(by|using|based on|on) <time:moment> ~1"
      - "<time> ~1"
    mention:
      - "(of|for|in|from|on|across|among|over|by all) [all] [the|our] <parts:subject> ~0.2"
      - "(do|does|did|have) [the|our] <parts:subject> (have|come from|live in|belong to|place|placed|make|made|generate) ~0.2"
    qualifier:
      - "<_:having> [a|an|any|at least (one|1)] <parts:subject> [<when>] ~0.2"
      - "[who|that] [have|has] [ever] <parts:deed> [anything|something] [<when>] ~0.2"
      - "<_:lacking> <parts:subject> [<when>] {no=yes} ~0.2"
      - "<_:never> <parts:deed> [anything|yet] [<when>] {no=yes} ~0.2"
      - "[<_:having>|who|that] [a|an] <parts:tested> [<when>] [<_:is>] <op> <number:limit> [<tally>|in total] {after=yes} ~0.6"
      - "[<_:having>|who|that] [a|an] <parts:tested> [<_:is>] <op> <number:limit> [<tally>|in total] <when> {after=yes} ~0.5"
      - "[<_:having>|who|that] [a|an] <parts:tested> [<_:is>] <number:limit> <op:op_after> [<tally>] [<when>] {after=yes} ~0.6"
      - "[<_:having>|who|that] [a|an] <parts:tested> [<_:is>] between <number:limit> and <upper:limit> [<tally>] [<when>] {op=between} {after=yes} ~0.6"
      - "<_:having> <op> <number:limit> [in|of] <parts:subject> [<when>] ~0.2"
      - "<_:having> <number:limit> <op:op_after> <parts:subject> [<when>] ~0.2"
      - "<_:having> [only|just] <number> <parts:subject> [<when>] {op=in} ~0.4"
      - "<_:having> between <number:limit> and <upper:limit> <parts:subject> [<when>] {op=between} ~0.2"
    asked: ["<listing> [all] [the|our] <parts:group>", "[the|all] <parts:group> ~1", "(list|list of|who are) [all] [the|our] <parts:members> ~1"]
    listed:
      - "[the] <columns:column_list> (of|for) [all] [the|our] <parts:group> ~0.4"
      - "[the] <parts:group> (details|detail|records|rows|log|history|list) ~0.2"
      - "[the] (details|records|rows) (of|for|in|from) [all] [the] <parts:group>"
      - "table (=|:) <parts:group>"
    ranked:
      - "[the] <direction:top> [<count:integer>] <parts:group>"
      - "[the] <count:integer> <direction:top> <parts:group>"
      - "[only] [the] <direction:top> <count:integer> [only] ~1"
      - "[the] (<direction:newest> <count:integer>|<count:integer> <direction:newest>) <parts:things> {by=time}"
    superlative: ["[the] [top] [<count:integer>] <superlative> <parts:group> ~-0.2", "[the] <superlative> <count:integer> <parts:group> ~-0.2"]
    ranking:
      - "(by|ranked by|based on|in terms of|for|in) [the|their] <parts:quantity> ~0.1"
      - "(<_:having>|was|is|were|are|drove|drives|brings in|generates|generate|makes|make|earns|earn|gets|get|sold|sells) [the] <direction:most> <parts:quantity> ~0.1"
      - "<leader> <_:having> [the] <direction:most> <parts:quantity>"
      - "(<parts:quantity>|<parts:gaining>) [the] most {direction=down} ~0.2"
      - "(<parts:quantity>|<parts:gaining>) [the] least {direction=up} ~0.2"
      - "<direction:top> [-] <parts:gaining> <leader> ~0.2"
    ordered:
      - "[sorted|ordered|ranked] <direction>"
      - "(sorted|ordered|ranked|sort|order) [the results|them] by [the] <parts:quantity> [,] <direction> ~-1"
      - "(sorted|ordered|ranked|sort|order) [the results|them] by [the] <parts:quantity> {direction=down} ~-0.5"
      - "[sorted|ordered] (alphabetically|in alphabetical order) {direction=up} {by=name}"
    comparison:
      - "<unit:grain> [-] (over|on) [-] <again:grain> {series=yes}"
      - "yoy {unit=year} {series=yes}"
      - "qoq {unit=quarter} {series=yes}"
      - "mom {unit=month} {series=yes}"
      - "wow {unit=week} {series=yes}"
      - "dod {unit=day} {series=yes}"
    unfiltered: ["[for|across|in|on] all <field> ~0.1"]
    hint:
      - "<_:and> {kind=and} ~0.05"
      - "(what|which) {kind=which} ~0.01"
      - "who {kind=who}"
      - "both {kind=both}"
      - "what (did|do|does|has|have) {kind=how_much} ~0.3"
      - "((just|only) the|,) (count|counts|number|numbers) {kind=how_many}"
      - "[,] (with|and|along with) (the|their) (amount|amounts|total|totals|count|counts|number|numbers) {kind=figures} ~1"
      - "<_:versus> {kind=vs}"
      - "(compare with|compare to|compare it (with|to)) {kind=vs}"
      - "(respectively|separately|each|compare|comparison [of]) {kind=each} ~0.2"
      - "(growth|change|changed|difference|grow|grew|up or down) [rate] [in|of] {kind=change} ~0.1"
      - "(what about|how about|same for|same but|instead) {kind=follow}"
      - "(also|add|too|as well|and also) {kind=also}"
      - "([for|of|over] all [-] time|ever|so far|lifetime|since (launch|the beginning|the start)) {kind=all_time}"
      - "how much [money] {kind=how_much}"
      - "how many [of them|is that|are they] {kind=how_many_of_those}"
      - "(list|[a] list of|names of) {kind=listing} ~0.2"
      - "(as [a] (share|percentage|percent|proportion|%) of [the] total|share of [the] total|in percent) {kind=share} ~0.3"
    together: ["<_:filler>", "<_:list> ~0.3", "<asked> [is|was|are|were] [the] <superlative>", "<mentioned> [' s|'] <when> ~1.5"]
    of_subject:
      - "<mentioned> <_:fillers> (<parts:quantity>|<parts:earning>) ~1.5"
      - "<mentioned> (<parts:quantity>|<parts:earning>) {touching=yes} ~1.5"
  things:
    grouping: ["<by:entity>"]
    together: ["<adjective:values> <things>"]
