"""A user's function that is called from inside the library."""

from __future__ import annotations

import subprocess
import sys

import pytest
import quod

AT_EXIT = """
import atexit, threading, time
atexit.register(lambda: print(quod.grundy_values(lambda heap: range(heap), 2)))
import quod

class SlowToEnd:
    def __del__(self, sleep=time.sleep):
        sleep(0.3)

def rule(heap):
    inside.set()
    {body}
    return range(min(heap, 5))

inside, keeps_python_ending = threading.Event(), SlowToEnd()
for call in [(quod.grundy_summary, "officers", 10**8), (quod.grundy_summary, rule, 10**8)]:
    threading.Thread(target=call[0], args=call[1:], kwargs={{"threads": 1}}, daemon=True).start()
inside.wait()
import sys
sys.keeps_python_ending = keeps_python_ending
del keeps_python_ending
"""


@pytest.mark.parametrize("body", ["pass", "time.sleep(0.01)", "while True: pass"])
def test_python_ends_cleanly_while_daemon_threads_are_inside(body):
    line = [sys.executable, "-c", AT_EXIT.format(body=body)]
    run = subprocess.run(line, capture_output=True, text=True, timeout=60, check=False)
    assert (run.returncode, run.stdout, run.stderr) == (0, "[0, 1, 2]\n", "")


def test_stop_iteration_in_a_rule_does_not_end_the_losing_heaps():
    def rule(heap):
        return [next(iter([]))] if heap == 5 else range(max(heap - 2, 0), heap)

    with pytest.raises(RuntimeError, match="StopIteration") as caught:
        list(quod.losing_heaps(rule, 20))
    assert isinstance(caught.value.__cause__, StopIteration)
