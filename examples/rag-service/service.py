"""A stand-in for a RAG service, so that the example runs anywhere. It has no model: it finds the
made-up passages that share the most words with the question, and quotes the best one.

Usage: python3 service.py [PORT]. Port 0 picks a free one. It prints its address once it listens.
"""
import json
import re
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PASSAGES = {
    "returns": "You can return goods within 30 days of delivery.",
    "shipping": "Shipping is free for orders of 50 euros or more.",
    "warranty": "Electrical goods have a warranty of two years.",
    "payment": "You can pay by card or by bank transfer.",
}


def words(text):
    return set(re.findall(r"\w{3,}", text.lower()))


def answer(question):
    best = sorted(PASSAGES, key=lambda name: -len(words(question) & words(PASSAGES[name])))[:2]
    return {
        "answer": f"{PASSAGES[best[0]]} [{best[0]}]",
        "sources": [{"id": name, "text": PASSAGES[name]} for name in best],
    }


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        body = json.dumps(answer(request["question"])).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1]) if len(sys.argv) > 1 else 8321), Handler)
    print(f"http://127.0.0.1:{server.server_port}", flush=True)
    server.serve_forever()
