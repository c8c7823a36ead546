"""Why an attempt failed, and whether another is worth making."""

import re
from collections.abc import Iterable, Sequence

from leadline.contracts.wire import Language
from leadline.notifier.wording import PHRASES

# Catches a secret that is quoted in part, or in another encoding.
_LIKE_A_KEY = re.compile(r"(?=[A-Za-z+/=%_-]*[0-9])[A-Za-z0-9+/=%_-]{20,}(?![A-Za-z0-9+/=%_.-]*@)")
_LONGEST_REASON = 400


class Undelivered(Exception):
    def __init__(
        self,
        sentence: str,
        *,
        passing: bool = False,
        wait: float = 0,
        reached: Sequence[str] = (),
        reason: str = "",
        **values: object,
    ) -> None:
        """`wait` is the seconds for which the other side wants to be left alone. `reason` is in its words."""
        super().__init__(sentence)
        self.passing = passing or wait > 0
        self.wait = wait
        self.reached = reached
        self._sentence, self._reason, self._values = sentence, reason, values

    def told(self, language: Language, secrets: Iterable[str] = ()) -> str:
        reason = self._reason
        for secret in sorted(secrets, key=len, reverse=True):
            reason = reason.replace(secret, "***")
        printable = "".join(each if each.isprintable() else " " for each in reason[: 4 * _LONGEST_REASON])
        reason = _LIKE_A_KEY.sub("***", " ".join(printable.split()))[:_LONGEST_REASON]
        return PHRASES[language](self._sentence, reason=reason, **self._values).strip()
