"""A stand-in for your application. Trialgate starts it once for each case."""
import json
import sys

question = json.load(sys.stdin)["input"]
if "open" in question:
    print("On Saturdays we open at 9 am.")
elif "return" in question:
    print("You can return any item within 30 days.")
else:
    print("I cannot help with that.")
