semicolon: "; "
segment: "{dimension} = {value}"
segment_heading: segment
others: all others
within: "{metric} (where {filters})"
by_rate: " {rate}"
rose: "rose{rate}, from {baseline} to {current}"
fell: "fell{rate}, from {baseline} to {current}"
stayed: "stayed at {current}"
went: "went from {baseline} to {current}"
typically_rose: "rose{rate}"
typically_fell: "fell{rate}"
typically_stayed: did not move
headline: "{metric} {move} ({period} against {baseline})."
headline_not_fell: "{metric} did not fall: it {move} ({period} against {baseline})."
headline_not_rose: "{metric} did not rise: it {move} ({period} against {baseline})."
no_value_for: "The data is incomplete: {metric} has no value for {period}, so there is no change to explain."
reach: The data runs from {first} to {last}.
no_rows_at_all: The table has no rows.
gap: "The data looks incomplete: the {counted} is zero for {stretch}, where the baseline has {rows}. Either those rows have not arrived, or everything stopped."
gap_in_baseline: "The baseline looks incomplete: the {counted} is zero at the times that match {stretch}, where this period has {rows}. Either those rows are missing, or everything stopped."
only_one: "One {thing} explains it: {names}, with {amount}.{rest}"
few: "Just {count} explain it, by {thing}: {names}, with {amount} together.{rest}"
mix: "It is mostly a shift in the mix by {dimension}: {leader}. The mix makes {mix}, and changes within each {dimension} make {rate}."
paradox_rose: "It rose within every {dimension}, and fell overall only because the mix shifted: {leader}. The mix makes {mix}, and changes within each {dimension} make {rate}."
paradox_fell: "It fell within every {dimension}, and rose overall only because the mix shifted: {leader}. The mix makes {mix}, and changes within each {dimension} make {rate}."
gained_above: "{segment}, which is above the average, gained weight"
gained_below: "{segment}, which is below the average, gained weight"
lost_above: "{segment}, which is above the average, lost weight"
lost_below: "{segment}, which is below the average, lost weight"
cause: "The cause is in {segment}, where it {move}. That makes {part}."
held_back: "But one segment went against the rest: for {segment} it {move}. That makes {part}."
more_than_all: ", more than the whole change"
also: "It also {move} for {segment}. That makes {part}."
part: "{amount}{share}"
share: ", or {share} of the change"
elsewhere: "In the rest of {segment} it {move}."
the_rest: "For everything else it {move}."
weekly_rhythm: "This is the usual weekly rhythm: between the same weekdays of the {count} weeks before, it typically {typical}."
nothing_unusual: "Nothing unusual in the total: it is within the ordinary ups and downs of {count} earlier pairs of like periods."
within_chance: "Nothing unusual in the total: a move of this size can be chance."
spread_evenly: "The move is too large for chance, but spread evenly: no {dimensions} accounts for it, alone or combined. Look for something that touches everyone."
unexplained: The move is too large for chance, but this metric cannot be split among segments here, so no cause is claimed.
beside_rhythm: "For comparison, between the same weekdays the whole typically {typical}."
moved: "{segment} ({amount})"
largest: "The largest parts by {dimension} are {parts}."
largest_apart: "By {dimension}, it moved most for {parts}. These do not add up to the whole."
factor: "{factor} {move}, which makes {amount}"
factors: "By factor: {parts}."
in_calendar: "The calendar has the {kind} “{title}” ({days})."
holiday: holiday
release: release
campaign: campaign
other: entry
contribution: contribution
rate_effect: of its own change
mix_effect: of the mix
shared: One that is counted under several values of {dimension} is shared among them, so that the contributions add up.
waterfall: What moved {metric}
and_the_rest: " All the others come to {rest}."
amount_of: "{amount} of {label}"
begins_late: "The data is incomplete: it only begins on {first}, so the two periods are not alike."
uneven: The move is too large for chance and is not even, but no segment is surely its cause.
appeared: "At least {count} values of {dimension} are new, which makes {amount}."
vanished: "At least {count} values of {dimension} vanished, which makes {amount}."
aside: "This stands out, without explaining the total: for {segment} it {move}."
by_the_day: "The period has {days} days, and the baseline {before}. By the calendar day it {move}."
