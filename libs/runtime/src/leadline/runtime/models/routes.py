"""Where a call goes, and with whose key."""

from dataclasses import dataclass, field, replace

from pydantic import SecretStr

from leadline.contracts.endpoints import ModelAddress, ModelEndpoint, OwnModel
from leadline.contracts.errors import InvalidInput

PUBLIC_URLS = {
    "openai": "https://api.openai.com/v1",
    "deepseek": "https://api.deepseek.com",
    "zai": "https://api.z.ai/api/paas/v4",
    "dashscope": "https://dashscope.aliyuncs.com/compatible-mode/v1",
    "gemini": "https://generativelanguage.googleapis.com/v1beta",
    "anthropic": "https://api.anthropic.com",
}
_OLLAMA_URL = "http://localhost:11434"


@dataclass(frozen=True)
class Route:
    provider: str | None
    """One of PUBLIC_URLS, or `ollama`. Any other name is left whole, for litellm to read."""
    model: str
    base_url: str | None = None
    key: str | None = field(default=None, repr=False)
    own_name: bool = False
    own_url: bool = False
    charged: bool = True

    def __post_init__(self) -> None:
        is_compatible = self.base_url and self.provider not in ("anthropic", "gemini")
        if self.own_name and "/" in self.model and not is_compatible:
            raise InvalidInput(f"{self.provider} has no model named {self.model}. Check ai_model.")

    @property
    def name(self) -> str:
        return f"{self.provider}/{self.model}" if self.provider else self.model


def _split(name: str) -> tuple[str | None, str]:
    prefix, _, rest = name.partition("/")
    prefix = prefix.removesuffix("_chat")
    return (prefix, rest) if rest and prefix in (*PUBLIC_URLS, "ollama") else (None, name)


def _reveal(key: SecretStr | None) -> str | None:
    return key.get_secret_value() if key else None


def route_to(address: ModelAddress) -> Route:
    """For what an operator or administrator has configured, which may be local."""
    provider, model = _split(address.model)
    if address.base_url and "/" not in address.model:
        provider = "openai"
    base_url = address.base_url or (_OLLAMA_URL if provider == "ollama" else None)
    return Route(provider, model, base_url, _reveal(address.api_key))


def same_server(one: ModelAddress, other: ModelAddress) -> bool:
    """Whether a key that was meant for one may go to the other."""

    def server(route: Route) -> tuple[str, str]:
        return route.provider or route.model.partition("/")[0], (route.base_url or "").rstrip("/")

    return server(route_to(one)) == server(route_to(other))


def routes_for(endpoint: ModelEndpoint | None, own: OwnModel) -> list[Route]:
    """In the order to try them. A request with its own key or URL gets no fallback, which would be on the server's."""
    routes = [route_to(address) for address in (endpoint, endpoint and endpoint.fallback) if address]
    if own.base_url or own.api_key:
        return [_paid_by_the_caller(routes[0] if routes else None, own)]
    if own.model and routes and own.model != routes[0].name:
        routes[0] = _renamed(routes[0], own.model)
    return routes


def _renamed(configured: Route, name: str) -> Route:
    provider, model = _split(name)
    if configured.provider is None or provider not in (None, configured.provider):
        raise InvalidInput(
            f"This server's key is not for {name}. Send your own ai_api_key or ai_base_url with it, "
            "or leave ai_model out."
        )
    return replace(configured, model=model, own_name=True)


def _paid_by_the_caller(configured: Route | None, own: OwnModel) -> Route:
    if not (name := own.model or (configured and configured.name)):
        raise InvalidInput("No language model is configured, so name one with ai_model.")
    provider, model = _split(name)
    key = _reveal(own.api_key)
    if own.base_url:
        provider = provider or "openai"
        is_public = own.base_url.rstrip("/") == PUBLIC_URLS.get(provider)
        return Route(provider, model, own.base_url, key, own_name=True, own_url=not is_public, charged=False)
    if configured and configured.provider and provider in (None, configured.provider):
        provider = configured.provider
        if configured.base_url:
            # A server that needs no key takes any, and it is the operator who pays.
            charged = not configured.key or provider == "ollama"
            return Route(provider, model, configured.base_url, key, own_name=True, charged=charged)
    if provider not in PUBLIC_URLS:
        raise InvalidInput(
            f"Send ai_base_url with {name}, or start ai_model with one of {', '.join(f'{p}/' for p in PUBLIC_URLS)}."
        )
    return Route(provider, model, PUBLIC_URLS[provider], key, own_name=True, charged=False)
