# Periods in English. leadline/analysis/grammar.py explains the patterns, and actions/ the actions.
words:
  unit:
    hour: [hour, hours, hr, hrs]
    day: [day, days]
    week: [week, weeks, wk]
    month: [month, months]
    quarter: [quarter, quarters]
    year: [year, years, yr, calendar year]
    decade: [decade, decades]
    century: [century]
  offset:
    0: [this, "[the] current", the present]
    -1: [last, "[the] (previous|prior|preceding)"]
    1: [next, "[the] (coming|upcoming|following)"]
  month_name:
    1: [january, "jan [.]"]
    2: [february, "feb [.]"]
    3: [march, "mar [.]"]
    4: [april, "apr [.]"]
    5: [may]
    6: [june, "jun [.]"]
    7: [july, "jul [.]"]
    8: [august, "aug [.]"]
    9: [september, "(sep|sept) [.]"]
    10: [october, "oct [.]"]
    11: [november, "nov [.]"]
    12: [december, "dec [.]"]
  weekday:
    0: [monday, mon]
    1: [tuesday, tue, tues]
    2: [wednesday, wed]
    3: [thursday, thu, thur, thurs]
    4: [friday, fri]
    5: [saturday, sat]
    6: [sunday, sun]
  final:
    -1: [last, final]
  until:
    until: [to, until, till, through, thru, "-", "~", up to, up until]
  opens:
    since: [since, on or after, starting]
    after: [after]
  closes:
    until: [until, till, through, up to, on or before]
    before: [before]
  side:
    starting: ["(starting|beginning|commencing) [on|from|in]"]
    ending: ["(ending|ended) [on|in]"]
  beside:
    before: [before, prior to, leading up to]
    after: [after, following]
  tens:
    0: [noughties, aughts]
    10: [tens]
    20: [twenties]
    30: [thirties]
    40: [forties]
    50: [fifties]
    60: [sixties]
    70: [seventies]
    80: [eighties]
    90: [nineties]

rules:
  ordinal:
    same: ["<integer> (st|nd|rd|th)"]
  position:
    same: ["[the] <ordinal>", "[the] <final>"]
  day:
    same: ["[the] <ordinal>", "<integer>"]
  end:
    same: ["<when>", "<day> ~1"]
  marked_end:
    same: ["<when>", "[the] <ordinal> ~1"]
  first_end:
    same: ["<end>"]
    nth: ["[the] (start|beginning) of the <cycle:unit> {number=1} {unit=day}"]
    nth_within: ["[the] (start|beginning) of <whole:when> {number=1} {unit=day}"]
  last_end:
    same: ["<end>"]
    nth: ["[the] end of the <cycle:unit> {number=-1} {unit=day}"]
    nth_within: ["[the] end of <whole:when> {number=-1} {unit=day}"]
  length:
    length: ["<count:integer> [-] <unit>", "<count:integer> d {unit=day}", "<count:integer> h {unit=hour}"]
    years_and_a_half: ["<count:integer> and a half years"]
  one_unit:
    length: ["<unit>", "fortnight {count=2} {unit=week}", "half [a|-] year {count=6} {unit=month}"]
    years_and_a_half: [year and a half]
  amount:
    same: ["<length>", "(a|an) <one_unit>"]
  half_month:
    half_month: ["[the] (first|1st) half {number=1}", "[the] (second|2nd|last|latter) half {number=2}"]
  week_code:
    nth: ["w <number:integer> {unit=week}"]
  dotted_month:
    year_first: ["<y:integer> . <m:integer>"]
  ordinal_day:
    day_of_month: ["<day:ordinal>"]
  cardinal_day:
    day_of_month: ["the <day:integer>"]
  part_of_year:
    month: ["[the month of] <month:month_name>"]
    nth:
      - "q <number:integer> {unit=quarter}"
      - "<number:integer> q {unit=quarter}"
      - "[the] <number:ordinal> quarter {unit=quarter}"
      - "quarter <number:integer> {unit=quarter}"
      - "h <number:integer> {unit=half}"
      - "[the] <number:ordinal> half [of the year] {unit=half}"
      - "week <number:integer> {unit=week}"
  named_month:
    month: ["<month:month_name>"]
  when:
    same: ["<part_of_year>"]
    year: ["<integer>", "[the] [full|calendar] year [of] <integer>", "' <integer> {marked=yes}"]
    spoken_year: ["<century:integer> <rest:integer>"]
    century: ["[the] <number:ordinal> century"]
    decade: ["[the] <integer> ['] s"]
    decade_of_century: ["(the [']|') <tens:integer> ['] s", "the <tens>"]
    spoken_decade: ["the <century:integer> [-] <tens>"]
    day_of_month: ["the <day:ordinal>"]
    weekday: ["<weekday>"]
    weekend: ["[the] weekend"]
    nth_weekday: ["<number:position> <weekday> ~1"]
    nth_within: ["<number:position> <unit> (of|in) <whole:when>"]
    within:
      - "<part:when> [of|in|,|-|/] <whole:when>"
      - "<whole:when> [,|' s] <part:when> ~0.5"
      - "<whole:when> (-|/) <part:part_of_year> ~0.5"
      - "<part:half_month> of <whole:when>"
      - "<whole:when> [-] <part:week_code>"
      - "<part:week_code> <whole:when>"
    # A bare number is a day only beside a month's name: "top 5 last month" has no date.
    month_and_day:
      - "<when:named_month> [/|-] <day>"
      - "<when> [/|-|.|the] <day:ordinal>"
      - "<when> (/|-) <day:integer>"
      - "<day> [of|-|/] <when:named_month>"
      - "[the] <day:ordinal> [of] <when>"
      - "<day:integer> (of|-|/) <when>"
    named_day:
      - "<weekday> [,] (<when>|<when:ordinal_day>)"
      - "<when> ([,] <weekday>|\\( <weekday> \\)) ~1"
    figures:
      - "<a:integer> / <b:integer> [/ <c:integer>]"
      - "<a:integer> - <b:integer> [- <c:integer>] ~0.5"
      - "<a:integer> . <b:integer> . <c:integer>"
    year_first: ["<y:integer> <m:integer> <d:integer>"]
    compact: ["<integer>"]
    relative:
      - "<offset> <unit>"
      - "today {offset=0} {unit=day}"
      - "now {offset=0} {unit=day}"
      - "yesterday {offset=-1} {unit=day}"
      - "tomorrow {offset=1} {unit=day}"
      - "the <unit> before last {offset=-2}"
    relative_occurrence: ["<offset> <when> ~0.2"]
    just_past: ["(this|the) past <when>"]
    counterpart: ["this <unit> <whole:when>", "today <whole:when> {unit=day}"]
    ago: ["<length:amount> ago"]
    compound_ago: ["<first:amount> [,|and] <second:amount> [[,] [and] <third:amount>] ago"]
    next_to:
      - "(the|<count:integer>) <unit> before <when> {sign=-1}"
      - "<unit> before <when> {sign=-1} ~0.3"
      - "(the|<count:integer>) <unit> after <when> {sign=1}"
      - "<unit> after <when> {sign=1} ~0.3"
    week_of: ["[the] week of <when>"]
  # These are dates only when the whole text is known to be a period. In a question they may be amounts or counts.
  lone_period:
    latest: ["<when:dotted_month>", "<when:cardinal_day>", "<when:ordinal_day>"]
    named_day: ["<weekday> [,] <when:cardinal_day>"]
    between: ["[from] <first:dotted_month> <_:until> <last:dotted_month>"]
    open_ended: ["from <when> on {side=since}"]
    between_within:
      - "[from|between] <first:integer> (<_:until>|and) <last:end> [of|in|,] <whole:when>"
      - "<whole:when> (from|between) <first:integer> (<_:until>|and) <last:end>"
  period:
    latest: ["<when>", "(all|the whole) of <when>", "(in|during) <when:dotted_month>"]
    rolling:
      - "[the] (last|past|previous|prior|trailing|latest|recent|most recent) <length>"
      - "[the] (last|past) <length> [,] (including|incl [.]) today {with_today=yes}"
      - "([the|this] (past|trailing)|the last) <length:one_unit>"
      - "last <length:one_unit> ~1"
    complete:
      - "[the] (last|past|previous|prior|latest) [<count:integer>] (complete|completed|full|whole|calendar) <unit>"
      # "The past two decades" is said both of twenty years and of two named decades.
      - "([the] past|the last|[the] (last|past) <count:integer>) (decade|decades) {unit=decade}"
    longer_ago: ["(more than|over) <length:amount> (ago|before (today|now))"]
    anchored: ["[the] (<length>|<length:one_unit>) <side> <when>", "the <length> <side:beside> <when>"]
    portion:
      - "[the] first <length> (of|in) <when> {side=starting}"
      - "[the] (last|final) <length> of <when> {side=ending}"
    remainder: ["[the] (rest|remainder) [of] ((the|my|our) <unit>|<when>)"]
    to_date:
      - "<unit> [-] to [-] date"
      - "<when> (so far|to date)"
      - "so far [in] <when>"
      - "since the (start|beginning) of the <unit>"
      - "ytd {unit=year}"
      - "qtd {unit=quarter}"
      - "mtd {unit=month}"
      - "wtd {unit=week}"
    open_ended:
      - "(since|starting [from|in|on]|on or after) [the (start|beginning) of] <when> {side=since}"
      - "since <when:dotted_month> {side=since}"
      - "[from] <when> (onward|onwards|and later|or later) {side=since}"
      - "(after|later than) <when> {side=after}"
      - "(before|prior to|earlier than) <when> {side=before}"
      - "(until|till|through|up to|up until|as of|on or before|by the end of) [the end of] <when> {side=until}"
      - "<when> (or|and) earlier {side=until}"
    between:
      - "[from|in] <first:first_end> <_:until> <last:last_end> ~0.6"
      - "between <first:first_end> (and|<_:until>) <last:last_end>"
      - "<opens> <first:when> [,] [and|but] <closes> <last:when>"
    between_within:
      - "(from|between) <first:marked_end> (<_:until>|and) <last:end> [of|in|,] <whole:when> ~1"
      - "<first:marked_end> <_:until> <last:end> [of|in|,] <whole:when> ~1"
      - "<whole:when> (from|between) <first:marked_end> (<_:until>|and) <last:end> ~1"
