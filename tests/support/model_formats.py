"""One scripted reply as the server-sent events of OpenAI, Anthropic and Gemini."""

import json

from support.stack import unique


def _data(body):
    return f"data: {json.dumps(body)}\n\n"


def _text_of(arguments):
    return arguments if isinstance(arguments, str) else json.dumps(arguments)


class OpenAI:
    def _chunk(self, delta, finish_reason=None, **fields):
        choices = [] if delta is None else [{"index": 0, "delta": delta, "finish_reason": finish_reason}]
        return _data(
            {"id": "c", "object": "chat.completion.chunk", "created": 1, "model": "m", "choices": choices} | fields
        )

    def start(self, reply):
        return ""

    def word(self, text):
        return self._chunk({"role": "assistant", "content": text})

    def end(self, reply):
        for index, (name, arguments) in enumerate(reply.calls):
            text, call = _text_of(arguments), {"index": index, "id": unique("call"), "type": "function"}
            yield self._chunk({"tool_calls": [call | {"function": {"name": name, "arguments": text[:9]}}]})
            yield self._chunk({"tool_calls": [{"index": index, "function": {"arguments": text[9:]}}]})
        yield self._chunk({}, reply.finish_reason or ("tool_calls" if reply.calls else "stop"))
        if reply.usage:
            names = "prompt_tokens", "completion_tokens", "total_tokens"
            yield self._chunk(None, usage=dict(zip(names, (*reply.usage, sum(reply.usage)), strict=True)))
        yield "data: [DONE]\n\n"


class Anthropic:
    def _event(self, kind, **fields):
        return f"event: {kind}\n{_data({'type': kind, **fields})}"

    def start(self, reply):
        usage = {"input_tokens": (reply.usage or (1, 1))[0], "output_tokens": 1}
        message = {"id": "m", "type": "message", "role": "assistant", "model": "m", "content": [], "usage": usage}
        block = self._event("content_block_start", index=0, content_block={"type": "text", "text": ""})
        return self._event("message_start", message=message) + block

    def word(self, text):
        return self._event("content_block_delta", index=0, delta={"type": "text_delta", "text": text})

    def end(self, reply):
        yield self._event("content_block_stop", index=0)
        for index, (name, arguments) in enumerate(reply.calls, 1):
            text, block = _text_of(arguments), {"type": "tool_use", "id": unique("toolu"), "name": name, "input": {}}
            yield self._event("content_block_start", index=index, content_block=block)
            for part in (text[:9], text[9:]):
                delta = {"type": "input_json_delta", "partial_json": part}
                yield self._event("content_block_delta", index=index, delta=delta)
            yield self._event("content_block_stop", index=index)
        reason = "max_tokens" if reply.finish_reason == "length" else "tool_use" if reply.calls else "end_turn"
        usage = {"output_tokens": (reply.usage or (1, 1))[1]}
        yield self._event("message_delta", delta={"stop_reason": reason, "stop_sequence": None}, usage=usage)
        yield self._event("message_stop")


class Gemini:
    SIGNATURE = "c2lnbmF0dXJl"

    def _chunk(self, parts, candidate=None, **fields):
        return _data({"candidates": [{"content": {"role": "model", "parts": parts}, **(candidate or {})}], **fields})

    def start(self, reply):
        return ""

    def word(self, text):
        return self._chunk([{"text": text}])

    def end(self, reply):
        parts = [{"functionCall": {"name": name, "args": arguments}} for name, arguments in reply.calls]
        if parts:
            parts[0]["thoughtSignature"] = self.SIGNATURE
        prompt, output = reply.usage or (1, 1)
        usage = {"promptTokenCount": prompt, "candidatesTokenCount": output, "totalTokenCount": prompt + output}
        finish = {"finishReason": "MAX_TOKENS" if reply.finish_reason == "length" else "STOP"}
        yield self._chunk(parts or [{"text": ""}], finish, usageMetadata=usage)


class Dify:
    """A chat app, which asks for a tool in words."""

    def start(self, reply):
        return "event: ping\n\n"

    def word(self, text):
        return f"data: {json.dumps({'event': 'agent_message', 'answer': text})}\n\n"

    def end(self, reply):
        for name, arguments in reply.calls:
            yield self.word(json.dumps({"tool": name, "arguments": arguments}))
        yield 'data: {"event": "message_end", "metadata": {}}\n\n'
