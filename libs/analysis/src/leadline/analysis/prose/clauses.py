"""Which of a sentence's labels, dates and metrics each of its claims is about."""

from collections.abc import Iterable
from dataclasses import dataclass

from leadline.analysis.prose.marks import Mark

DIRECTIONS = ("up", "down", "more", "less")
_NOTHING = Mark("")


def sign_of(mark: Mark | None) -> int:
    return 0 if mark is None else 1 if mark.has("up", "more") else -1 if mark.has("down", "less") else 0


def _first(marks: Iterable[Mark], skipping: tuple[str, ...]) -> Mark:
    meant = (m for m in marks if not (m.has("filler", "sign") and not m.has("link", "noun", "total", "level")))
    return next((mark for mark in meant if not mark.has(*skipping)), _NOTHING)


@dataclass(frozen=True)
class Role:
    """What the wording lets a number be."""

    is_level: bool = True
    is_change: bool = False
    direction: Mark | None = None
    """The word that gives the change its sign."""
    side: str = ""
    """`earlier` for "from 400", and `later` for "to 500"."""


class Sentence:
    def __init__(self, marks: list[Mark], carried: list[Mark]) -> None:
        self.marks = marks
        self.carried = carried
        """The labels, dates and metrics of what was said before."""
        self.clauses: list[list[Mark]] = [[]]
        for mark in marks:
            if mark.has("break", "and") and not self._is_in_a_list(mark):
                self.clauses.append([])
            mark.clause = len(self.clauses) - 1
            self.clauses[-1].append(mark)
        self._roles: dict[Mark, Role] = {}
        self._kinds = [{kind for mark in clause for kind in mark.kinds} for clause in self.clauses]

    def _is_in_a_list(self, mark: Mark) -> bool:
        """In "Android and iOS made 900" it is, and in "500 for Android and iOS 400" it is not."""
        before, after = self.before(mark), self.after(mark)
        if before.has("number") and after.has("number"):
            names = [other for other in self.clauses[-1] if other.has("label")]
            is_paired = (
                len(names) > 1
                and not self.parted(names[0], names[-1], "number")
                and self.parted(before, after, "and", "than")
            )
            return is_paired or any(other.has("respectively", "range") for other in self.marks)
        if after.has("and") and mark.has("comma"):
            after = self.after(after)
        if not any(before.has(kind) and after.has(kind) for kind in ("label", "date")):
            return False
        if not mark.has("and"):
            return mark.has("comma") and (self.before(before).has("comma") or self.after(after).has("and", "comma"))
        has_own = self.after(after).has("number", "word", "link", *DIRECTIONS)
        return not (has_own and any(other.has("number", *DIRECTIONS) for other in self.clauses[-1]))

    def before(self, mark: Mark, *skipping: str) -> Mark:
        """The nearest mark that is not mere filler, nor of the kinds to skip."""
        return _first(reversed(self.marks[: mark.at]), skipping)

    def after(self, mark: Mark, *skipping: str) -> Mark:
        return _first(self.marks[mark.at + 1 :], skipping)

    def touching(self, mark: Mark) -> Mark:
        """The mark just before, whatever it is."""
        return self.marks[mark.at - 1] if mark.at else _NOTHING

    def says(self, mark: Mark, *kinds: str) -> bool:
        """Whether a mark's clause has a word of one of these kinds."""
        return not self._kinds[mark.clause].isdisjoint(kinds)

    def beside(self, mark: Mark, *kinds: str) -> list[Mark]:
        return [other for other in self.clauses[mark.clause] if other.has(*kinds)]

    def parted(self, a: Mark, b: Mark, *kinds: str) -> bool:
        """Whether a mark of one of these kinds is between two others."""
        return any(mark.has(*kinds) for mark in self._between(a, b))

    def _between(self, a: Mark, b: Mark) -> list[Mark]:
        return self.marks[min(a.at, b.at) + 1 : max(a.at, b.at)]

    def shifts(self, anchor: Mark) -> list[int]:
        """How far back a claim says that it looks, also in a clause such as "compared with a year before"."""
        return [
            mark.shift
            for mark in self.marks
            if mark.shift and abs(mark.clause - anchor.clause) <= 1
            if mark.clause == anchor.clause or (self.says(mark, "than") and not self.says(mark, "number", "up", "down"))
        ]

    def role(self, number: Mark) -> Role:
        if number not in self._roles:
            self._roles[number] = self._role(number)
        return self._roles[number]

    def _role(self, number: Mark) -> Role:
        follower = self.after(number, "noun")
        if follower.has(*DIRECTIONS) and follower.text.isascii() and not self._has_its_own_number(follower):
            return Role(False, True, follower)
        if self.is_a_part_of_another(number):
            return Role(False, True)
        lead = self.before(number, "only", "date", "noun", "label")
        if lead.text.isascii():
            lead = self.before(number, "only", "date")
        if self._partner(number) and lead.has("than"):
            return Role()
        last = next((mark for mark in reversed(self.marks[: number.at]) if mark.has(*DIRECTIONS)), None)
        if lead.has("level") and lead.has("earlier", "later"):
            # "From 1,530 orders" gives a source, and no earlier level.
            is_a_source = lead.has("link") and self.counted(number).has("noun") and not self.says(number, "later")
            return Role(side="" if is_a_source and not last else "earlier" if lead.has("earlier") else "later")
        side = self._side(number)
        if last and last.clause == number.clause:
            may_be_a_level = lead.has("level", "bracket") or self.parted(last, number, "share", "number")
            is_the_comparands = last.has("than") and self.parted(last, number, "label", "date", "quote")
            may_be_a_level |= last.has("than") and bool(self._partner(number))
            return Role((may_be_a_level or is_the_comparands) and not lead.has("by"), True, last, side)
        if last and (lead.has("by") or not self.says(number, "word", "share")):
            return Role(not lead.has("by"), True, last, side)
        # "The change in revenue is highest for Web, at 9,300."
        change = next((mark for mark in reversed(self.marks[: number.at]) if mark.has("change")), None)
        if (
            change
            and change.clause == number.clause - 1
            and not self.says(change, "number")
            and not self.says(number, "word", "metric", "share")
        ):
            return Role(False, True)
        if change and change.clause == number.clause and not self.parted(change, number, "number", "level", "share"):
            return Role(False, True)
        is_change = self.says(number, "change", "added") or lead.has("by") or bool(number.amount and number.amount.sign)
        return Role(not lead.has("by", "change"), is_change, side=side)

    def _has_its_own_number(self, direction: Mark) -> bool:
        after = self.after(direction, "by")
        return after.has("number") or (after.has("later") and self.after(after).has("number"))

    def _side(self, number: Mark) -> str:
        opening = self.clauses[number.clause][0]
        cues = [cue for cue in self.beside(number, "earlier", "later") if cue is opening or not cue.has("level")]
        cues = [cue for cue in cues if not self.parted(cue, number, "number", "label", *DIRECTIONS)]
        return "" if not cues else "earlier" if cues[-1].has("earlier") else "later"

    def is_comparand(self, mark: Mark) -> bool:
        """Whether a label or a date is what something else is measured against: "than iOS", "from February"."""
        lead = self.before(mark, "noun", "label", "and") if mark.label else self.before(mark, "noun")
        if lead.has("on") and mark.when and mark.when.first.day is None and mark.when.first.weekday is None:
            return True
        if lead.has("link") and not lead.has("earlier"):
            lead = self.before(lead, "noun") if mark.label else self.before(lead, "number", "noun")
        is_one_date = bool(mark.when and mark.when.first == mark.when.last and not mark.when.length)
        if lead.has("than") or (is_one_date and lead.has("earlier", "over")):
            return True
        after = self.after(mark, "noun")
        if after.has("beside") or (lead.amount and lead.amount.form == "times"):
            return True
        if self.before(mark).has("of") and self.is_a_part_of_another(self.before(self.before(mark))):
            return True
        after = self.after(self.after(after), "noun") if after.has("bracket") else after
        is_a_multiple = after.amount and (after.amount.form == "times" or after.amount.is_spelled)
        return bool(is_a_multiple and self.touching(after).has("of"))

    def is_a_part_of_another(self, number: Mark) -> bool:
        """As in "Web is 30% of iOS's", which is no share of a total."""
        if not (number.amount and number.amount.form == "percent" and self.after(number).has("of")):
            return False
        return self.after(self.after(number)).has("label") and any(m.has("label") for m in self.marks[: number.at])

    def lists(self, marks: Iterable[Mark]) -> list[list[Mark]]:
        groups: list[list[Mark]] = []
        for mark in marks:
            last = groups[-1][-1] if groups else None
            between = self._between(last, mark) if last else []
            if last and last.clause == mark.clause and all(m.has("and", "break", "filler") for m in between):
                groups[-1].append(mark)
            else:
                groups.append([mark])
        return groups

    def subject(self, anchor: Mark, marks: list[Mark], is_level: bool = False) -> list[Mark]:
        """Of the marks of one dimension, those that a number or a claim is about."""
        if (partner := self._partner(anchor)) in marks:
            return [partner] if partner else []
        groups = self.lists(marks)
        plain = [group for group in groups if not self.is_comparand(group[0])]
        # "Above iOS's 400" gives a level of the comparand.
        own = [group for group in (groups if is_level else plain) if group[0].clause == anchor.clause]
        ahead = [g for g in own if g[0].at > anchor.at and not self.parted(anchor, g[0], "number")]
        behind = [g for g in own if g[0].at < anchor.at]
        choices = (
            [g for g in ahead[:1] if anchor.has("number") and self._is_attached(anchor, g[0])],
            [g for g in behind if g in plain or not self.parted(g[-1], anchor, "number", "by", *DIRECTIONS)],
            [g for g in ahead if g in plain][:1],
            [g for g in own if g in plain and self._is_past_its_number(anchor, g[0])][:1],
            [g for g in plain if self._is_an_afterthought(anchor, g[0])][:1],
            [g for g in plain if g[0].at < anchor.at],
            [g for g in plain if g[0].clause == anchor.clause + 1 and self._opens(anchor)][:1],
        )
        return next((found[-1] for found in choices if found), [])

    def _is_attached(self, number: Mark, mark: Mark) -> bool:
        """As in "500 for Android" and "400 (February)"."""
        is_linked = self.parted(number, mark, "link") and not self.parted(number, mark, "than", "later")
        # "500 last week" needs no word between.
        is_linked |= bool(mark.when and mark.when.phrase and mark.text.isascii())
        if not is_linked or (mark.when and self.before(mark).has("earlier")):
            return False
        return all(other.has("link", "filler", "noun", "label", "date") for other in self._between(number, mark))

    def _is_past_its_number(self, anchor: Mark, mark: Mark) -> bool:
        """As in "peaked at 150 on 5 March" and "fell to 90 on Android"."""
        numbers = [other for other in self._between(anchor, mark) if other.has("number") and other.at > anchor.at]
        if not anchor.has("highest", "lowest", "up", "down") or len(numbers) != 1:
            return False
        # "By Friday" ends a longer course, and "from 400 on Monday" begins one.
        is_an_end = self.before(mark).has("by") or self.role(numbers[0]).side == "earlier"
        return not is_an_end and self._is_attached(numbers[0], mark)

    def _is_an_afterthought(self, anchor: Mark, mark: Mark) -> bool:
        """As in "The peak was 150, on 5 March"."""
        if mark.clause != anchor.clause + 1 or self.says(mark, "number", *DIRECTIONS):
            return False
        opening, first = self.clauses[mark.clause][:2]
        return opening.has("comma", "colon") and (first is mark or first.has("link"))

    def _opens(self, anchor: Mark) -> bool:
        """As in "With 500, Android leads"."""
        return self.marks[0].has("opens") and anchor.clause == self.marks[0].clause

    def _partner(self, number: Mark) -> Mark | None:
        """In "Android and iOS made 500 and 400", the name in the same place as a number."""
        numbers = self.beside(number, "number")
        if number not in numbers or len(numbers) < 2:
            return None
        is_said = any(mark.has("respectively") for mark in self.marks)
        if not is_said and not all(m.has("number", "and", "break") for m in self._between(numbers[0], numbers[-1])):
            return None
        clauses = reversed(self.clauses[: number.clause + 1]) if is_said else [self.clauses[number.clause]]
        lists = ([m for m in clause if m.has(kind)] for clause in clauses for kind in ("label", "date"))
        return next((names[numbers.index(number)] for names in lists if len(names) == len(numbers)), None)

    def coordinated(self, name: Mark) -> list[Mark]:
        """Both metrics of "revenue and orders rose"."""
        joint = self.before(name)
        other = self.before(joint) if joint.has("and") else _NOTHING
        return (
            [other, name]
            if other.has("metric") and not self.says(other, "number", "highest", "lowest", *DIRECTIONS)
            else [name]
        )

    def counted(self, number: Mark) -> Mark:
        """What follows a number, as "orders" follows 20 in "20 new orders"."""
        after = self.after(number, "counters", "more", "less")
        beyond = self.after(after)
        is_an_adjective = after.has("word", "label") and after.text.isascii() and self.touching(beyond) is after
        if is_an_adjective and beyond.has("noun", "talk", "rows"):
            return beyond
        return beyond if after.has("link") and after.has("filler") and beyond.has("metric") else after

    def metrics(self, anchor: Mark) -> list[Mark]:
        """The names of which a number's or a claim's metric has one. None leaves it open."""
        after = self.counted(anchor) if anchor.has("number") else self.after(anchor, "link", *DIRECTIONS)
        if anchor.has("number") and after.has("later") and self.after(after).has("number"):
            after = self.counted(self.after(after))
        if after.has("metric") and after.clause == anchor.clause and not self.after(after).has("number"):
            return [after]
        # In "20 orders worth 500" it is another, which goes unnamed.
        lead = self.before(anchor)
        if lead.has("worth") and self.before(self.before(lead)).has("number"):
            return []
        own = self.beside(anchor, "metric")
        # As in "51% return on day 1".
        ages = (m for m in own if m.has("age") and m.at > anchor.at and self.before(m).has("link"))
        if anchor.has("number") and (age := next(ages, None)) and not self.parted(anchor, age, "number"):
            return [age]
        preceding = [mark for mark in own if mark.at < anchor.at]
        if preceding and not self.before(preceding[-1]).has("number"):
            return preceding[-1:]
        free = [mark for mark in own if mark.at > anchor.at and not self.before(mark).has("number")]
        earlier = [mark for mark in self.marks[: anchor.at] if mark.has("metric")]
        if any(mark.has("respectively") for mark in self.marks):
            return earlier
        # In "revenue was 500 from 20 orders, up 5%" it may be either.
        return free[:1] or (earlier[-2:] if earlier and self.before(earlier[-1]).has("number") else earlier[-1:])
