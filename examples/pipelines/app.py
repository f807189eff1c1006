"""Routes a support ticket to a team. Keywords stand in for a model, so that the example runs anywhere."""
import json
import sys

TEAMS = {"security": ("password", "hacked"), "billing": ("invoice", "charged"), "shipping": ("parcel", "delivery")}

ticket = json.load(sys.stdin.buffer)["input"].lower()
print(next((team for team, words in TEAMS.items() if any(word in ticket for word in words)), "general"))
