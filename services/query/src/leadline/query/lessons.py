"""What users teach: how they settled an unclear question, and which answers were right."""

import hashlib
from dataclasses import dataclass

from rapidfuzz import fuzz, process

from leadline.analysis.tokens import words_of
from leadline.query.project import Project
from leadline.runtime.database import Executor

_EXAMPLES = 4
_SEARCHED = 2000


def _hash(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()


@dataclass(frozen=True)
class Choices:
    """One user's, in one project."""

    db: Executor
    project_id: str
    user_id: str

    async def recall(self, doubt: str) -> str | None:
        choice: str | None = await self.db.fetchval(
            "SELECT choice FROM choices WHERE project_id = $1 AND user_id = $2 AND doubt_hash = $3",
            self.project_id,
            self.user_id,
            _hash(doubt),
        )
        return choice

    async def remember(self, doubt: str, choice: str) -> None:
        await self.db.execute(
            """INSERT INTO choices VALUES ($1, $2, $3, $4)
               ON CONFLICT (project_id, user_id, doubt_hash) DO UPDATE SET choice = $4""",
            self.project_id,
            self.user_id,
            _hash(doubt),
            choice,
        )

    async def forget(self) -> None:
        await self.db.execute(
            "DELETE FROM choices WHERE project_id = $1 AND user_id = $2", self.project_id, self.user_id
        )


async def confirm(db: Executor, project: Project, user_id: str, question: str, answer: str) -> None:
    """Kept under the user's policy, since a question may quote values that others may not see."""
    await db.execute(
        """INSERT INTO confirmed_answers VALUES ($1, $2, $3, $4, $5, $6)
           ON CONFLICT (project_id, policy_key, question_hash)
           DO UPDATE SET answer = $5, user_id = $6, created_at = now()""",
        project.id,
        project.policy.key,
        _hash(question),
        question,
        answer,
        user_id,
    )


async def similar_answers(db: Executor, project: Project, question: str) -> list[tuple[str, str]]:
    rows = await db.fetch(
        """SELECT question, answer FROM confirmed_answers WHERE project_id = $1 AND policy_key = $2
           ORDER BY created_at DESC LIMIT $3""",
        project.id,
        project.policy.key,
        _SEARCHED,
    )
    matches = process.extract(
        question,
        [row["question"] for row in rows],
        scorer=fuzz.token_set_ratio,
        processor=lambda text: " ".join(words_of(text)),
        limit=_EXAMPLES,
        score_cutoff=50,
    )
    return [(rows[at]["question"], rows[at]["answer"]) for _, _, at in matches]
