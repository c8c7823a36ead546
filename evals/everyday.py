"""Everyday questions about the demo and Chinook. A model wrote them and their SQL, blind to the parser."""

from datetime import UTC, datetime
from pathlib import Path

from evals.bench import Bench
from leadline.cli.demo.install import install
from leadline.cli.evaluation.cases import read_cases
from leadline.contracts.access import Caller
from leadline.runtime.bus import Bus
from leadline.runtime.secrets import Vault

QUESTIONS = Path(__file__).parent / "questions"
NOW = datetime(2025, 6, 18, 15, 30, tzinfo=UTC)
_DATABASES = {"demo": "leadline_demo", "chinook": "chinook"}


async def run(bench: Bench, chinook: Path, files: list[Path]) -> None:
    script = (chinook / "Chinook_PostgreSql.sql").read_text("utf-8-sig")
    await bench.project("chinook", script.partition("\\c chinook;")[2])
    bus = Bus(bench.settings.nats_url.get_secret_value(), "evals", Vault(bench.settings.secret_key))
    async with bus.running():
        await install(bench.settings, bus, Caller(is_admin=True), 600_000, NOW)
    for path in files:
        cases = read_cases(path)
        for case in cases:
            case.now, case.rows = NOW, await bench.rows(_DATABASES[case.project or ""], case.sql or "")
        await bench.score(path.stem, cases)
