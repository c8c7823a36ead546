"""The Painter's child: one request a line, and to each a line with the outcome and the size, then the content."""

import json
import os
import re
import sys
from typing import Any

import vl_convert

# Left to itself, the renderer takes any font that has the characters, be it one with serifs.
_CHINESE = "WenQuanYi Micro Hei, Noto Sans CJK SC, PingFang SC, sans-serif"
_HAN = re.compile("[\u3400-\u9fff]")


def _draw(form: str, spec: dict[str, Any]) -> bytes:
    if form == "png":
        config = {"font": _CHINESE} if _HAN.search(json.dumps(spec, ensure_ascii=False)) else None
        return vl_convert.vegalite_to_png(spec, scale=2, config=config, allowed_base_urls=[])
    return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]).encode()


def main(fonts: str) -> None:
    # The JavaScript engine's console must not write into the replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    if fonts:
        vl_convert.register_font_directory(fonts)
    _draw("svg", {"data": {"values": [{}]}, "mark": {"type": "text", "text": "Starts the engine"}})
    for line in sys.stdin.buffer:
        try:
            outcome, content = b"ok", _draw(*json.loads(line))
        except ValueError as error:
            outcome, content = b"error", " ".join(str(error).splitlines()[:2])[:300].encode()
        replies.write(b"%s %d\n%s" % (outcome, len(content), content))
        replies.flush()


if __name__ == "__main__":
    main(sys.argv[1])
