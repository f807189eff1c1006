"""Books bicycle repairs. A few rules stand in for a model, so that the example runs anywhere.

It stays up, reads one turn a line, and keeps notes for each session.
"""
import json
import re
import sys
from collections import ChainMap, defaultdict, deque
from urllib.request import Request, urlopen

# The second build's mistake: to save tokens, it remembers only this turn and the one before.
TURNS_KEPT = 2 if sys.argv[1] == "build-2" else None
FACTS = r"(?:I am|This is) (?P<name>[A-Z]\w+)|(?P<day>(?:Mon|Tues|Wednes|Thurs|Fri)day)"

sessions = defaultdict(lambda: deque(maxlen=TURNS_KEPT))


def call(task, tool, **arguments):
    """Calls one of the shop's tools over MCP."""
    body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
    headers = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
    urlopen(Request(task["tools_url"], json.dumps(body).encode(), headers)).close()


def reply(task):
    message = task["input"]
    notes = sessions[task["session"]]
    notes.appendleft({match.lastgroup: match[match.lastgroup] for match in re.finditer(FACTS, message)})
    known = ChainMap(*notes)  # The newest note wins.

    if "a person" in message:
        call(task, "call_a_colleague")
        return "A colleague will take over."
    if "open" in message:
        return "We are open from 9 to 6."
    if "name" not in known:
        return "What is your name?"
    if "day" not in known:
        return f"Which day suits you, {known['name']}?"

    if "booked" in known:
        call(task, "cancel", name=known["name"], day=known["booked"])
    call(task, "book", name=known["name"], day=known["day"])
    known.update(name=known["name"], booked=known["day"])
    return f"See you on {known['day']}, {known['name']}."


for line in sys.stdin.buffer:
    task = json.loads(line)
    print(json.dumps({"id": task["id"], "output": reply(task)}), flush=True)
