"""Keeps one comment with the gate's summary on a GitHub pull request or a GitLab merge request."""
import itertools
import json
import os
import pathlib
import urllib.request

MARK = "<!-- trialgate -->"
env = os.environ


def call(method, url, body=None):
    headers = {"Authorization": "Bearer " + env["COMMENT_TOKEN"], "Content-Type": "application/json"}
    request = urllib.request.Request(url, json.dumps(body).encode() if body else None, headers, method=method)
    with urllib.request.urlopen(request, timeout=30) as reply:
        return json.load(reply)


def comments(url):
    for page in itertools.count(1):
        found = call("GET", f"{url}?per_page=100&page={page}")
        if not found:
            return
        yield from found


if "GITLAB_CI" in env:
    api = env["CI_API_V4_URL"]
    thread = each = f"{api}/projects/{env['CI_PROJECT_ID']}/merge_requests/{env['CI_MERGE_REQUEST_IID']}/notes"
    edit, author, key, me = "PUT", "author", "id", call("GET", f"{api}/user")["id"]
else:
    issues = f"{env['GITHUB_API_URL']}/repos/{env['GITHUB_REPOSITORY']}/issues"
    thread, each = f"{issues}/{env['PULL_REQUEST']}/comments", f"{issues}/comments"
    edit, author, key, me = "PATCH", "user", "login", "github-actions[bot]"

summary = pathlib.Path("reports/summary.md")
# An earlier pass must not stay up when this commit could not be run.
text = summary.read_text(encoding="utf-8") if summary.exists() else "## The gate could not run\n\nSee the job's log."
body = {"body": f"{MARK}\n{text}"}
own = next((old for old in comments(thread) if old[author][key] == me and old["body"].startswith(MARK)), None)
if own:
    call(edit, f"{each}/{own['id']}", body)
else:
    call("POST", thread, body)
