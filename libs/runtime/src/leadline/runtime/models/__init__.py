"""Every call to a language model goes through here, and so through litellm."""

from leadline.runtime.models.calling import Completion, Embedder, LanguageModel
from leadline.runtime.models.finding import find, find_embedder
from leadline.runtime.models.tokens import Message, count_tokens
from leadline.runtime.models.wire import load

__all__ = ["Completion", "Embedder", "LanguageModel", "Message", "count_tokens", "find", "find_embedder", "load"]
