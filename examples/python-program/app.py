"""Reads an order number and a request from a customer's message.

Patterns stand in for a model here, so that the example runs anywhere. Put your own call in `extract`.
"""
import json
import re
import sys

OUTAGE = 75  # Not this program's fault: the trial is unresolved instead of failed.


def extract(message):
    order = re.search(r"\bA-\d{4}\b", message.upper())
    if order and re.search(r"refund|money back", message, re.IGNORECASE):
        action = "refund"
    elif order and re.search(r"replace|another", message, re.IGNORECASE):
        action = "replace"
    else:
        action = "escalate"
    return {"order": order and order.group(), "action": action}


if __name__ == "__main__":
    try:
        print(json.dumps(extract(json.load(sys.stdin.buffer)["input"])))
    except ConnectionError as error:
        print(f"the model is out of reach: {error}", file=sys.stderr)
        sys.exit(OUTAGE)
