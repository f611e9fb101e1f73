"""For each line on stdin, prints the stand-in's report with the guard's latest word on arming."""

import json
import sys

from sal_ros.messages.guard import Arming
from sal_ros.nodes.client import connect

with connect(sys.argv[1]) as client:
    arming = {"armed": None, "reason": ""}

    def note(message):
        if isinstance(message, Arming):
            arming.update(armed=message.armed, reason=message.reason)

    client.overhear("guard", note)
    for _ in sys.stdin:
        print(json.dumps(json.loads(client.call("stand_in/report", 60)) | arming), flush=True)
