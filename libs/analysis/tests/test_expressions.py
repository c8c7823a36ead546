import ast
import gc
import time
from concurrent.futures import ThreadPoolExecutor

from leadline.analysis.expressions import expression_in


def test_threads_may_parse_while_the_collector_lets_another_one_run():
    def parse(depth):
        return parse(depth - 1) if depth else ast.unparse(expression_in(text))

    def pause(*_):
        time.sleep(0.0005)

    text, before = " + ".join(["a * b"] * 40), gc.get_threshold()
    gc.set_threshold(50, 10**6, 10**6)
    gc.callbacks.append(pause)
    try:
        with ThreadPoolExecutor(4) as threads:
            assert set(threads.map(parse, range(40))) == {text}
    finally:
        gc.callbacks.remove(pause)
        gc.set_threshold(*before)
