# Periods in English. leadline/analysis/grammar.py explains the patterns, and actions.py the actions.
words:
  unit:
    hour: [hour, hours, hr, hrs]
    day: [day, days]
    week: [week, weeks, wk]
    month: [month, months]
    quarter: [quarter, quarters]
    year: [year, years, yr, calendar year]
    decade: [decade, decades]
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
    until: [to, until, till, through, thru, "-", "~", up to]

rules:
  ordinal:
    same: ["<integer> (st|nd|rd|th)"]
  position:
    same: ["[the] <ordinal>", "[the] <final>"]
  day:
    same: ["[the] <ordinal>", "<integer>"]
  end:
    same: ["<when>", "<integer> ~1"]
  when:
    year: ["<integer>", "[the] year [of] <integer>", "' <integer> {marked=yes}"]
    spoken_year: ["<century:integer> <rest:integer>"]
    decade: ["[the] <integer> ['] s"]
    month: ["[the month of] <month:month_name>"]
    day_of_month: ["the <day:ordinal>"]
    weekday: ["<weekday>"]
    weekend: ["[the] weekend"]
    nth:
      - "q <number:integer> {unit=quarter}"
      - "<number:integer> q {unit=quarter}"
      - "[the] <number:ordinal> quarter {unit=quarter}"
      - "quarter <number:integer> {unit=quarter}"
      - "h <number:integer> {unit=half}"
      - "[the] <number:ordinal> half [of the year] {unit=half}"
      - "week <number:integer> {unit=week}"
    nth_weekday: ["<number:position> <weekday> ~1"]
    nth_within: ["<number:position> <unit> (of|in) <whole:when>"]
    within: ["<part:when> [of|in|,|-|/] <whole:when>", "<whole:when> [,|-|' s] <part:when> ~0.5"]
    month_and_day: ["<when> [/|-] <day>", "<day> [of|-|/] <when>"]
    named_day: ["<weekday> [,] <when>", "<when> [,] <weekday> ~1"]
    figures:
      - "<a:integer> / <b:integer> [/ <c:integer>]"
      - "<a:integer> - <b:integer> [- <c:integer>] ~0.5"
      - "<a:integer> . <b:integer> . <c:integer>"
    compact: ["<integer>"]
    relative:
      - "<offset> <unit>"
      - "today {offset=0} {unit=day}"
      - "now {offset=0} {unit=day}"
      - "yesterday {offset=-1} {unit=day}"
      - "tomorrow {offset=1} {unit=day}"
      - "the <unit> before last {offset=-2}"
    relative_occurrence: ["<offset> <when> ~0.2"]
    ago: ["(<count:integer>|a|an) <unit> ago"]
    next_to:
      - "([the]|<count:integer>) <unit> before <when> {sign=-1}"
      - "([the]|<count:integer>) <unit> after <when> {sign=1}"
    week_of: ["[the] week of <when>", "[the] week (starting|beginning|commencing) [on] <when> {starting=yes}"]
  period:
    latest: ["<when>"]
    rolling:
      - "[the] (last|past|previous|prior|trailing|latest|recent|most recent) <count:integer> [-] <unit>"
      - "[the] (last|past) <count:integer> <unit> [,] (including|incl [.]) today {with_today=yes}"
      - "([the|this] (past|trailing)|the last) <unit>"
    complete:
      - "[the] (last|past|previous|prior|latest) [<count:integer>] (complete|completed|full|whole|calendar) <unit>"
    leading: ["[the] first <count:integer> <unit> (of|in) <when>"]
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
      - "[from] <when> (on|onward|onwards|and later|or later) {side=since}"
      - "(after|later than) <when> {side=after}"
      - "(before|prior to|earlier than) <when> {side=before}"
      - "(until|till|through|up to|up until|as of|on or before|by the end of) [the end of] <when> {side=until}"
      - "<when> (or|and) earlier {side=until}"
    between: ["[from] <first:end> <_:until> <last:end> ~0.6", "between <first:end> (and|-) <last:end>"]
    between_within:
      - "(from|between) <first:end> (<_:until>|and) <last:end> [of|in|,] <whole:when> ~1"
      - "<first:end> <_:until> <last:end> [of|in|,] <whole:when> ~1"
      - "<whole:when> (from|between) <first:end> (<_:until>|and) <last:end> ~1"
