"""Random queries about a random world, in each form that a `Query` can take."""

from datetime import date, timedelta

from support.worlds import COLORS, DAYS, START

GRAINS = [None, None, "day", "week", "month", "quarter"]


class Asker:
    def __init__(self, world, chance):
        self.world, self.chance, self.pick = world, chance, chance.choice

    def plain(self):
        tables = self._tables()
        metrics = [self._metric(table) for table in tables for _ in range(self.chance.randint(1, 2))]
        if self.chance.random() < 0.3:
            metrics.append(f"{self.pick(metrics)} {self.pick('+-*/')} {self.pick(metrics)}")
        query = self._about(tables, metrics)
        if all(table.has_hours for table in tables) and self.chance.random() < 0.3:
            day = self.pick([date(2024, 3, 9), date(2024, 3, 30), date(2024, 4, 6)])
            query |= {"grain": "hour", "period": _days(day, 2)}
        return query

    def over_time(self):
        tables = self._tables()
        metrics = [self._timed(tables[0]), *map(self._anything, tables[1:])]
        if tables[0].parent and self.chance.random() < 0.2:
            metrics.append(f"per(sum({tables[0].name}.amount), {tables[0].name}.parent)")
        return self._about(tables, metrics)

    def shares(self):
        tables = self._tables()
        query = self._about(tables, [self._metric(table) for table in tables[1:]])
        shared, total = self.pick(_shared(tables)).name, self._total(tables[0])
        of = self.pick([None, None, f"{shared}.color", shared, *query["dimensions"]])
        if of and of not in query["dimensions"]:
            value = f"{shared} no 1" if of == shared else "red"
            query["filters"].append({"field": of, "op": "in", "values": [value]})
        elif any(item["field"] == of for item in query["filters"]):
            # A bucket that the filter leaves with no row at all has no share, where zero would be right.
            query["grain"] = None
        query["metrics"].append((f"share({total}, {of})" if of else f"share({total})") + self.pick(["", "", " * 100"]))
        return query

    def comparison(self):
        tables = self._tables()
        query = self._about(tables, [self._anything(table) for table in tables])
        if self.chance.random() < 0.25:
            grain = self.pick(["day", "week", "month"])
            longer = {"day": ["day", "week", "month"], "week": ["week"], "month": ["month", "year"]}[grain]
            query |= {"period": None, "grain": grain, "compare": [f"previous_{self.pick(['period', *longer])}"]}
        else:
            relative = [f"previous_{unit}" for unit in ("period", "day", "week", "month")]
            others = self.chance.sample([*relative, self._period(), self._period()], self.pick([1, 1, 2, 3]))
            query |= {"period": self._period(), "compare": others}
        if self.chance.random() < 0.2:
            query["having"] = [self._threshold(query["metrics"][0])]
        return query

    def journeys(self):
        child = self.pick([table for table in self.world.tables.values() if table.parent])
        name = f"{self.pick(['retention', 'ltv', 'funnel'])}_{child.name}"
        metrics = self.pick([[name], [f"{name}(2)", self._metric(child)], [f"{name}(1)", f"{name}(3)"]])
        query = self._about([child.parent, child], metrics)
        if query["period"] and self.chance.random() < 0.2:
            query["compare"] = ["previous_period"]
        return query

    def ranking(self):
        query = self.pick([self.plain, self.plain, self.over_time, self.shares])()
        groups = [*query["dimensions"], *(["time"] if query["grain"] else [])]
        query["order"] = [{"by": self.pick([*query["metrics"], *groups]), "descending": self.chance.random() < 0.6}]
        if self.chance.random() < 0.5:
            query["having"] = [self._threshold(self.pick(query["metrics"]))]
        if len(groups) > 1 and self.chance.random() < 0.7:
            query["limit_per"] = [self.pick(groups)]
        return query | {"limit": self.chance.randint(1, 4)}

    def lists(self):
        table = self.pick(list(self.world.tables.values()))
        query = self._about([table], []) | {"grain": None}
        if any(name.startswith(table.name) for name in query["dimensions"]) and self.chance.random() < 0.6:
            return query
        columns = [f"{table.name}.{name}" for name in ("name", "at", "amount")]
        order = [{"by": self.pick(columns), "descending": self.chance.random() < 0.5}]
        return query | {"rows_of": table.name, "dimensions": [*columns, *query["dimensions"]], "order": order}

    def ask(self, form):
        query = form(self)
        if query["grain"] == "day" and any(metric.endswith("week)") for metric in query["metrics"]):
            return self.ask(form)
        return query

    def _tables(self):
        return self.chance.sample(list(self.world.tables.values()), self.pick([1, 1, 2, 2, 3]))

    def _about(self, tables, metrics):
        shared = _shared(tables)
        parts = ("", ".color", ".band", ".origin", ".destination.color")
        groups = [table.name + part for table in shared for part in parts]
        if len(tables) == 1:
            groups += [f"{tables[0].name}.weekday", *([f"{tables[0].name}.hour_of_day"] * tables[0].has_hours)]
        owners = [child for table in shared for child in self.world.children(table)]
        return {
            "metrics": list(dict.fromkeys(metrics)),
            "dimensions": self.chance.sample(groups, self.pick([0, 1, 1, 2])),
            "filters": [self._filter(self.pick(shared)) for _ in range(self.pick([0, 0, 1, 2]))],
            "related": [self._related(self.pick(owners))] if owners and self.chance.random() < 0.25 else [],
            "period": self._period() if self.chance.random() < 0.6 else None,
            "grain": self.pick(GRAINS),
        }

    def _total(self, table):
        name = table.name
        return self.pick([f"sum({name}.amount)", f"count({name})", f"red_{name}", f"count_distinct({name}.color)"])

    def _metric(self, table):
        name = table.name
        summaries = [f"{function}({name}.amount)" for function in ("avg", "min", "max", "median")]
        others = [f"percentile({name}.amount, 0.9)", f"sum({name}.price)", f"count({name}.color)"]
        things = f"count({name}.parent)" if table.parent else f"count_rows({name})"
        return self.pick([*summaries, *others, things, *(self._total(table) for _ in range(5))])

    def _timed(self, table):
        metric, total = self._metric(table), self._total(table)
        return self.pick(
            [
                f"running({metric})",
                f"cumulative({metric})",
                f"rolling({metric}, {self.pick([1, 7, 30])})",
                f"average({total}, {self.pick(['day', 'week'])})",
                f"sum({table.name}.{self.pick(['stock', 'balance'])})",
            ]
        )

    def _anything(self, table):
        return self._timed(table) if self.chance.random() < 0.3 else self._metric(table)

    def _filter(self, table):
        color, amount = self.pick([f"{table.name}.color", f"{table.name}.origin.color"]), f"{table.name}.amount"
        segments = [f"keen_{child.name}" for child in self.world.children(table)]
        return self.pick(
            [
                {"field": color, "op": self.pick(["in", "not_in"]), "values": self.chance.sample(COLORS, 2)},
                {"field": color, "op": self.pick(["is_null", "not_null"])},
                {"field": color, "op": self.pick(["contains", "not_contains"]), "values": ["RE"]},
                {"field": f"{table.name}.band", "op": "not_in", "values": ["5–<20"]},
                self._threshold(amount),
                *({"field": name, "op": self.pick(["in_segment", "not_in_segment"])} for name in segments[:1]),
            ]
        )

    def _threshold(self, field):
        if self.chance.random() < 0.2:
            return {"field": field, "op": "between", "values": [1, 30]}
        return {"field": field, "op": self.pick(["gt", "gte", "lt", "lte"]), "values": [self.pick([0, 2, 12.5, 30])]}

    def _related(self, child):
        return {
            "rows": f"{child.name}.parent",
            "exists": self.chance.random() < 0.5,
            "filters": [self._filter(child)] * self.pick([0, 1]),
            "period": self.pick([None, self._period()]),
            "having": [self._threshold(self._metric(child))] * self.pick([0, 1]),
        }

    def _period(self):
        if self.chance.random() < 0.3:
            month = self.pick([2, 3, 3, 4])
            return _days(date(2024, month, 1), {2: 29, 3: self.pick([31, 31, 30]), 4: 30}[month])
        return _days(START.date() + timedelta(days=self.chance.randint(-5, DAYS)), self.chance.randint(1, 45))


FORMS = [Asker.plain, Asker.over_time, Asker.shares, Asker.comparison, Asker.journeys, Asker.ranking, Asker.lists]


def _shared(tables):
    return [table for table in tables[0].lineage if all(table in other.lineage for other in tables)]


def _days(first, count):
    return {"start": first.isoformat(), "end": (first + timedelta(days=count - 1)).isoformat()}
