"""Every operation of the product."""

from typing import Any

from leadline.contracts import (
    alerts,
    analysis,
    appending,
    breakdown,
    calendar,
    casework,
    channels,
    chat,
    clients,
    confirmations,
    connections,
    core,
    credentials,
    dashboards,
    data,
    datacenter,
    endpoints,
    explorations,
    exports,
    feedback,
    files,
    followups,
    identity,
    interchange,
    journeys,
    knowledge,
    memory,
    messages,
    modelling,
    outlines,
    packs,
    profiles,
    reports,
    resources,
    scenarios,
    segments,
    subscriptions,
    teams,
    tiles,
    workspace,
)
from leadline.contracts.access import Permission
from leadline.contracts.operation import Category, Operation
from leadline.contracts.wire import Nothing

_CATEGORIES = (
    alerts.ALERTS,
    analysis.ANALYSIS,
    appending.APPENDING,
    breakdown.BREAKDOWN,
    calendar.CALENDAR,
    casework.CASEWORK,
    channels.CHANNELS,
    chat.CHAT,
    clients.CLIENTS,
    confirmations.CONFIRMATIONS,
    connections.CONNECTIONS,
    core.CORE,
    credentials.CREDENTIALS,
    dashboards.DASHBOARDS,
    data.QUERIES,
    data.SOURCES,
    datacenter.DATACENTER,
    endpoints.ENDPOINTS,
    explorations.EXPLORATIONS,
    exports.EXPORTS,
    feedback.FEEDBACK,
    files.FILES,
    followups.FOLLOW_UPS,
    identity.ACCOUNTS,
    interchange.INTERCHANGE,
    journeys.JOURNEYS,
    knowledge.KNOWLEDGE,
    memory.MEMORY,
    messages.MESSAGES,
    modelling.MODELLING,
    outlines.OUTLINES,
    packs.PACKS,
    profiles.PROFILES,
    reports.REPORTS,
    resources.RESOURCES,
    *(holder.category for holder in resources.HOLDERS.values()),
    scenarios.SCENARIOS,
    segments.SEGMENTATION,
    subscriptions.SUBSCRIPTIONS,
    teams.TEAMS,
    tiles.TILES,
    workspace.WORKSPACE,
)

OPERATIONS: dict[str, Operation[Any, Any]] = {
    operation.name: operation for category in _CATEGORIES for operation in category.operations
}

PINGS = {
    service: Category("health", service).declare(
        "ping",
        "Answer if the service can reach its database.",
        Nothing,
        Nothing,
        Permission.SERVICE,
        timeout=2,
    )
    for service in sorted({category.service for category in _CATEGORIES})
}
