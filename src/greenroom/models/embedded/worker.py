"""The process that downloads, converts and serves the embedded model.

It is apart from the server because llama.cpp holds the interpreter's lock for the seconds that
loading takes, and aborts when memory runs out. It ends when its standard input closes, so it
never outlives the server, however that dies.
"""

import os
import signal
import sys
import threading
import traceback
from typing import TextIO

from greenroom.core.errors import ModelFailed
from greenroom.models.embedded.orders import Order, Report
from greenroom.models.embedded.status import EmbeddedStatus
from greenroom.models.embedded.weights import stored


class Worker:
    def __init__(self, order: Order, reports: TextIO) -> None:
        self._order, self._reports = order, reports
        first = order.candidates[0]
        self._status = EmbeddedStatus(state="absent", weights=first.label, size=first.size)

    def run(self) -> None:
        try:
            self._serve()
        except ModelFailed as failure:
            self._tell(
                self._status.model_copy(update={"state": "failed", "problem": failure.problem})
            )
            traceback.print_exc()

    def _serve(self) -> None:
        order = self._order
        if not (weights := stored(order.candidates, order.folder)):
            from greenroom.models.embedded.obtain import obtain

            weights = obtain(order.candidates, order.folder, self._tell)
        loading = EmbeddedStatus(state="loading", weights=weights.label, size=weights.size)
        self._tell(loading)
        from greenroom.models.embedded.llama import serve

        server = serve(weights.path(order.folder), order.api_key, debug=order.debug)
        self._tell(loading.model_copy(update={"state": "ready"}), server.listening_address)
        threading.Event().wait()

    def _tell(self, status: EmbeddedStatus, address: str = "") -> None:
        self._status = status
        report = Report(status=status, address=address)
        print(report.model_dump_json(), file=self._reports, flush=True)


def _end_with_input() -> None:
    sys.stdin.buffer.read()
    os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the server too, which decides.
    reports = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)  # Whatever a library prints stays out of the reports.
    order = Order.model_validate_json(sys.stdin.buffer.readline())
    threading.Thread(target=_end_with_input, daemon=True).start()
    try:
        Worker(order, reports).run()
    except Exception:
        traceback.print_exc()
    os._exit(1)  # An orderly exit would wait for the thread that reads standard input.


if __name__ == "__main__":
    main()
