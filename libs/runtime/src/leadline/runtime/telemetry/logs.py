"""Structured logs. Each line carries the id of its trace."""

import logging
import sys
from logging.handlers import RotatingFileHandler
from pathlib import Path

import structlog
from opentelemetry import trace
from structlog.typing import EventDict, Processor, WrappedLogger


def _add_trace(logger: WrappedLogger, method: str, event: EventDict) -> EventDict:
    if (span := trace.get_current_span().get_span_context()).is_valid:
        event["trace_id"] = trace.format_trace_id(span.trace_id)
    return event


def configure(log_file: Path | None) -> None:
    """One JSON object a line, also for libraries' records, to the file or else to stderr."""
    shared: list[Processor] = [
        structlog.stdlib.add_log_level,
        structlog.stdlib.add_logger_name,
        structlog.processors.TimeStamper(fmt="iso"),
        # Plain tracebacks, since those that show local variables would show secrets.
        structlog.processors.format_exc_info,
        _add_trace,
    ]
    structlog.configure(
        processors=[*shared, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
        cache_logger_on_first_use=True,
    )
    handler: logging.Handler = (
        RotatingFileHandler(log_file, maxBytes=20_000_000, backupCount=3, encoding="utf-8")
        if log_file
        else logging.StreamHandler(sys.stderr)
    )
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=shared, processor=structlog.processors.JSONRenderer(ensure_ascii=False)
        )
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    logging.getLogger("leadline").setLevel(logging.INFO)
