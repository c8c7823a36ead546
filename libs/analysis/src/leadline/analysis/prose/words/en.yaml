# What the check of prose knows of English. The files of all languages are read together, since prose mixes them.

# Words that say how a number or a claim is meant, as lists with commas between. The longest match wins.
# A word may have several kinds.
cues:
  break: >-
    while, whereas, but, although, though, however, because, yet, followed by, whilst, so, with, which, ahead of,
    behind, vs, versus, compared with, compared to, against, then, unlike, despite, offset by, rather than, instead of
  and: and, or, plus, as well as
  link: for, on, in, from, at, by, during, of, came from, comes from, across, among
  up: >-
    up, rise, rises, rose, risen, rising, grow, grows, grew, grown, growing, growth, increase, increases, increased,
    increasing, gain, gains, gained, climb, climbs, climbed, climbing, jump, jumps, jumped, surge, surged, soared,
    upward, upwards, uptick, expanded, rebounded, recovered, spiked, improved, improvement, gainer
  down: >-
    down, fall, falls, fell, fallen, falling, drop, drops, dropped, dropping, decline, declines, declined, declining,
    decrease, decreases, decreased, decreasing, shrank, shrunk, slid, slipped, plunged, plummeted, sank, lost, lose,
    loses, losing, downward, downwards, reduced, reduction, dip, dips, dipped, contracted, slumped, tumbled, eased,
    decliner
  passing: dip, dips, dipped, rebounded, recovered, spiked, then, briefly, midweek, before, after, again
  # These name a change that may be negative.
  signed: growth
  # A fall may be one of these too, and what is `added` may be a level or a change.
  better: improved, improvement
  added: added, adding
  # Between a count of things and their value.
  worth: worth, valued at, totalling, totaling
  steady: every day, each day, every week, each week, every month, each month, day after day, month after month
  # A clause that opens with one of these is about the subject of the next.
  opens: despite, with, at, after, thanks to, having
  on: on
  by: by
  of: of, out of
  all: all, every
  across: across
  definite: the, these
  next: followed by
  flat: flat, unchanged, held steady, stayed the same, no change
  more: >-
    overtook, overtaken, edged out, more than, greater than, higher, more, greater, larger, bigger, above, ahead of,
    exceeds, exceeded, beat, beats, outsold, outperformed, outperforms, surpassed, surpasses
  less: less than, fewer than, lower, less, fewer, smaller, below, behind, trails, trailed, lags, lagged, short of
  than: >-
    than, overtook, overtaken, edged out, more than, greater than, less than, fewer than, unlike, ahead of, behind,
    above, below, vs, versus, compared with, compared to, against, times, as much as, as many as, that of, exceeds,
    exceeded, beat, beats, outsold, outperformed, outperforms, surpassed, surpasses, trails, trailed, lags, lagged,
    short of
  highest: >-
    highest, most, largest, biggest, greatest, top, best, strongest, led, leads, leading, leader, lead, peak, peaked,
    peaks, peaking, record high, new high, maximum, a high, its high, busiest, fastest, sharpest, steepest, ranked,
    ranks, came in, comes
  lowest: >-
    lowest, least, bottom, smallest, fewest, worst, weakest, bottomed, bottoming, minimum, a low, low point, trough,
    its low, quietest, slowest, ranked last, ranks last, came last, comes last, is last, was last
  # These claim a place only beside an ordinal.
  placed: ranked, ranks, came in, comes
  change: >-
    change, changed, changes, difference, gap, moved, swing, delta, diff, differ, differs, mom, yoy, wow, margin of,
    mover, lead of, month over month, week over week, year over year, month on month, week on week, year on year
  # After these a number is a level, and not the size of a change.
  level: >-
    to, at, from, with, reach, reached, reaching, hit, hitting, than, vs, versus, against, compared with, compared to,
    totalling, totaling
  earlier: >-
    from, previous, previously, prior, earlier, before, vs, versus, against, compared with, compared to, started,
    starting, began, opened, ago, preceding, than
  later: to, now, current, currently, latest, ended, ending, finished, closed, closing, reached, reaching, most recent
  relative: >-
    last week, last month, last quarter, last year, yesterday, this week, this month, this quarter, this year, today,
    same period
  total: >-
    total, totals, totalled, totaled, totalling, totaling, overall, altogether, combined, together, in all, all, sum,
    across, whole, net
  average: >-
    average, averaged, averages, averaging, mean, avg, per day, a day, per month, a month, per week, a week, typical
  daily: daily, per day, a day
  share: >-
    make up, account for, share, accounts for, accounted for, accounting for, makes up, made up, making up, proportion,
    of the total, contributed, contributing, represents, representing
  each: each, both, every, apiece
  respectively: respectively
  # A list of labels after one of these is a ranking, from the highest unless it is `ascending`.
  ordered: the order is, the ranking is, in order, in descending order, in ascending order
  ascending: in ascending order, lowest to highest, smallest to largest
  range: between, ranged, ranges, ranging, range, varied
  rest: >-
    excluding, except, apart from, other than, the rest, the other, the others, the remaining, remainder, all other,
    everyone else, everything else
  shown: >-
    top, bottom, these, those, shown, listed, here, first, returned, displayed, showing, shows, list, preview, of them
  about: about, around, roughly, approximately, approx, some, circa, ~, ≈, close to, near
  over: over, more than, above, at least, exceeded, exceeds, exceeding, greater than, upwards of, topped, north of, >, ≥
  under: under, less than, fewer than, below, at most, up to, no more than, within, <, ≤
  nearly: nearly, almost, just under, just below, just shy of, just short of
  not: not, n't, never, no, neither, nor, didn't, wasn't, isn't, doesn't, hasn't, weren't, aren't, without
  # A clause with one of these does not assert a direction or a rank.
  hedge: >-
    if, whether, could, might, may, would, should, will, can, one of the, among the, some, several, to see, to find,
    want, let me, check, investigate, expect, expected, to increase, to grow, cannot, can't, elsewhere
  # A number from the user or a document may stand beside a metric only with one of these.
  quote: >-
    target, goal, budget, forecast, threshold, plan, planned, you, your, according to, document, says, said, states,
    mentioned, not, than, short of, instead of, if, limit, policy, benchmark, alert, expected, when, whenever
  # These make a number an aim, or a supposition, and no fact.
  aim: target, targets, goal, goals, budget, forecast, threshold, planned, benchmark, expected, quota
  suppose: if, would, could, might, will, assuming, suppose, projected, estimated, at this rate, at that rate
  # Before a metric, this quotes nobody.
  your: your
  only: only, just, single
  open: as of, through, since, until, till, so far
  # These only keep their parts from being read alone.
  idle: >-
    most of, most likely, most important, most notable, top of, follow up, week starting, week beginning, week ending,
    the other end, the other hand, the other way, there's, here's, that's, break down, broken down, breaks down,
    drill down, set up, sign up, signed up, sign ups, add up, adds up, added up, look up, sum up, up next, down to the,
    first half, second half, half hour, led to, leads to, lead to, leading to, so that, double check, double counting,
    double counted, more detail, more details, drop off, a few, table below, chart below, table above, chart above,
    shown above, shown below, one of, no one, third party, at the top of, you are right, you're right,
    you are correct, you're correct, highest to lowest, largest to smallest

# What a small number may count without being a claim about data.
talk: thing, things, point, points, reason, reasons, way, ways, step, steps, option, options, question, questions, note,
  notes, caveat, caveats, factor, factors, suggestion, suggestions, idea, ideas, takeaway, takeaways, sentence,
  sentences, meaning, meanings, possible, query, queries, chart, charts, table, tables, period, periods, key, main,
  finding, findings, result, results, metric, metrics, figure, figures, number, numbers
rows: row, rows, record, records, entry, entries, group, groups
# These name nothing. Any other unknown word is taken for a label where one would stand, and for a document's subject.
plain: >-
  i, we, us, our, it, they, them, this, that, there, what, who, where, how, any, such, other, another, same, own, one,
  is, are, was, were, be, been, being, has, have, had, do, does, did, must, as, per, into, also, still, even, too, very,
  well, much, far, yes, again, already, always, get, gets, got, take, takes, took, make, makes, made, give, gives, gave,
  see, sees, saw, show, say, set, sets, put, keep, kept, bring, brings, brought, drive, drives, drove, come, came,
  stand, stands, stood, sit, sits, sat, go, goes, went, held, use, uses, need, needs, allow, allows, allowed, require,
  requires, earn, earns, generate, generates, represent, attached, attachment, file, text, data, dataset, report,
  analysis, summary, overview, comparison, breakdown, context, reference, example, instance, fact, short, general,
  particular, addition, contrast, terms, line, case, part, time, date, dates, year, quarter, window,
  stretch, span, timeframe, start, end, middle, last, next, final, past, recent, full, entire, complete, partial, weekly,
  monthly, quarterly, yearly, annual, cumulative, aggregate, actual, absolute, real, raw, gross, exact, respective,
  strong, solid, healthy, good, weak, poor, high, low, big, large, small, slight, modest, sharp, steep, significant,
  notable, substantial, stable, steady, stronger, weaker, positive, negative, company, business, game, app, value,
  amount, volume, level, size, scale, trend, performance, activity, place, position, rank, source, category, segment,
  worth, bright side, plus side, downside, upside, answer, wide, headline, topline
# Between a number and what it counts or belongs to.
filler: the, a, an, its, their, total, distinct, different, unique, of, in, number, s, ', sum, count, per, with, rate

scales: {k: 1000, thousand: 1000, m: 1000000, mn: 1000000, million: 1000000, b: 1000000000, bn: 1000000000,
  billion: 1000000000, trillion: 1000000000000, hundred: 100, dozen: 12}
forms:
  percent: "%, percent, per cent, pct"
  points: percentage points, percentage point, points, pp, pts, ppt, ppts, pt
  times: x, ×, times, fold, -fold
currencies:
  USD: $, usd, dollar, dollars, us$
  EUR: €, eur, euro, euros
  GBP: £, gbp, pounds
  CNY: ¥, cny, rmb, yuan
  JPY: ¥, jpy, yen
# Each is a value and a form. A `grown` is a multiple of what the same thing was before.
amounts:
  2 grown: doubled, doubling, doubles
  3 grown: tripled, tripling
  4 grown: quadrupled
  0.5 grown: halved, halving, cut in half
  2 times: twice, double
  3 times: triple
  0.5 part: half, a half, one half, one-half
  0.5 part over: the majority of, a majority of
  0.333 part: a third, one third, one-third
  0.667 part: two thirds, two-thirds
  0.25 part: a quarter of, one quarter of, one-quarter, by a quarter
  0.75 part: three quarters of, three-quarters
  0.2 part: a fifth, one fifth, one-fifth
  0.4 part: two fifths, two-fifths
  0.1 part: a tenth, one tenth, one-tenth
  12 plain: a dozen
  100 plain: a hundred
  1000 plain: a thousand
  1000000 plain: a million
  1000000000 plain: a billion
  500000 plain: half a million

# Words for one measure. An amount is never another measure's; a thing is held to only right after its number.
measures:
  revenue: revenue, sales, turnover, takings, gmv
  profit: profit, profits
  cost: cost, costs, expense, expenses
  refund: refund, refunds
  retention: retention, retained, stick around
  conversion: conversion, converted
  churn: churn
  price: price, prices
  quantity: quantity, units sold
  stock: inventory
things:
  user: user, users, player, players, people
  customer: customer, customers, client, clients, buyer, buyers
  order: order, orders
  session: session, sessions
  install: install, installs, downloads
  product: product, products
  country: country, countries
  platform: platform, platforms
  channel: channel, channels
  region: region, regions
  project: project, projects
  active: active, actives
  paying: paying, payer, payers
  day: day, days
  week: week, weeks
  month: month, months

# A metric by one of these names may be spelled out.
stands_for: {dau: active users, wau: active users, mau: active users}

# Just after a thing, these make a metric of it.
count_of: count, counts, volume
# What comes just after one of these is a name.
before_a_name: for, on, in, from, among, via, came from, comes from
no_label: (none), null, unknown
decimal_point: point
# Between the ends of a range.
until: to, through, and, -, ~, until
rank_column: "rank, #, no."
currency_column: currency
abbreviations: e.g, i.e, vs, approx, etc, no, inc, ltd, co, corp, mr, mrs, ms, dr, st, avg, est, cf, u.s, u.k, jan, feb,
  mar, apr, jun, jul, aug, sep, sept, oct, nov, dec

months: [january|jan, february|feb, march|mar, april|apr, may, june|jun, july|jul, august|aug, september|sept|sep,
  october|oct, november|nov, december|dec]
weekdays: [monday, tuesday, wednesday, thursday, friday, saturday, sunday]
ordinals: [first|1st, second|2nd, third|3rd, fourth|4th]
units: {1: "days?", 7: "weeks?", 14: "fortnights?", 30: "months?", 91: "quarters?", 365: "years?", 0: "hours?|minutes?"}
# Other words for a `shift`, by its days.
shifts: {7: wow, 30: mom, 91: qoq, 365: yoy}

# Regular expressions, tried in order. <y> is a year, <m> and <month> a month, <d> and <d2> days, <q> and <nth> a
# quarter, <h> an hour, <n> a count and <unit> a unit of time.
patterns:
  date:
    - '<y>[-/]<m>[-/]<d>(?:[ t]<h>:\d\d(?::\d\d)?(?:z|[+-]\d\d:\d\d)?)?'
    - '<y>[- ]?q<q>'
    - '<y>[-/](?=\d\d)<m>'
    - '<month>\.? <d>(?:st|nd|rd|th)?(?: ?(?:-|to|through) ?<d2>(?:st|nd|rd|th)?(?![%a-z]))?(?:,? <y>)?'
    - '<d>(?:st|nd|rd|th)?(?: ?(?:-|to) ?<d2>(?:st|nd|rd|th)?)? (?:of )?<month>(?:,? <y>)?'
    - '<month>,? (?:of )?<y>'
    - 'q<q>(?: (?:of )?<y>)?'
    - '<nth> quarter(?: (?:of )?<y>)?'
    - '(?:(?<=on the )|(?<=by the ))<d>(?:st|nd|rd|th)'
    - '(?:(?<=in )|(?<=on )|(?<=to )|(?<=from )|(?<=than )|(?<=for )|(?<=\| ))<month>'
    - '(?!may|mar\b)<month>'
    - '(?-i:(?=May)(?!May (?:I|we)\b))<month>'
    - '<weekday>s?'
    - '<h>:\d\d'
    - '(?:(?<=in )|(?<=for )|(?<=since )|(?<=during )|(?<=year )|(?<=fy))<y>'
  # Counted from today, by analysis/periods.
  relative:
    - '(?:the )?day before yesterday|yesterday|today'
    - 'the (?:week|month|quarter|year) before last'
    - '(?:<month>|q<q>|this (?:week|month|quarter)) (?:of )?(?:last|this) year'
    - '<weekday> (?:of )?(?:last|this) week'
    - '(?<!the )(?<!period )(?<!time )(?:last|(?:so far )?this) (?:weekend|week|month|quarter|year|<weekday>)(?! of)'
    - '(?:week|month|quarter|year)[- ]to[- ]date'
    - '(?:<n>|an?) <unit> (?:ago|back)'
    - 'tomorrow|last night|this (?:morning|afternoon|evening)|(?<!the )next (?:week|month|quarter|year)'
  # One bucket of a series, counted from its start or its end.
  bucket:
    - 'the (?:<nth>|final) (?!quarter)<unit>(?! of| retention)'
  # How far back a comparison looks.
  shift:
    - '(?:<n>|an?|the) <unit> (?:earlier|before|prior)(?! last| yesterday)'
    - '(?:previous|prior|preceding) <unit>'
    - '<unit>[- ](?:over|on)[- ](?:day|week|month|quarter|year)'
  # A stretch of time that ends now, or that is the whole period.
  length:
    - '(?:last|past|latest|recent|trailing) <n> (?:complete |full |whole |calendar )?<unit>(?! of)'
    - 'past <unit>'
  # An age or a window, which may be part of a metric's name.
  age:
    - '(?:day|week|month)[- ]<n>'
    - 'd<n>'
    - '<n>-(?:day|week|month|year|hour)'
  top:
    - '(?:top|best|largest|biggest)[- ]<n>'
    - '<n> (?:largest|biggest|highest|best|top|leading)'
  bottom:
    - '(?:bottom|worst|smallest|lowest)[- ]<n>'
    - '<n> (?:lowest|smallest|worst)'
  place:
    - '(?:#|no\. ?|number )(?=[1-9]\b)<n>'
  idle:
    - '(?:next|previous|prior|preceding|first|final|coming|following|same|these|those|over|over the|across the|for the|in the|during the) <n> (?:complete |full )?<unit>'
    - '<n> <unit> (?:earlier|before|later)'
    - 'last <n> <unit>(?= of)'
    - '(?:row|step|figure|table|section|page|option) <n>'
    - 'first <n>(?= )'
    - 'h[12]|utc ?[+-]\d+(?::\d\d)?|\[\d+\]'
    - 'https?://\S+'

# After a number, these make it a length of time.
durations:
  minute: minute, minutes
  hour: hour, hours
  day: day, days, calendar day, calendar days
  working day: working day, working days, business day, business days
  week: week, weeks
  month: month, months
  year: year, years
