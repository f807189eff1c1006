// Keeps the page of a run in progress, or of an unfinished search, up to date. It replaces only what has changed, so the reader's scroll position,
// open rows and typing stay as they are.
const EVERY_MS = 2000;

/** XMLHttpRequest parses a page without handing a string to the DOM, which the page's policy forbids. */
const load = () => new Promise(resolve => {
  const request = Object.assign(new XMLHttpRequest(), {responseType: "document"});
  request.onloadend = () => resolve(request.status === 200 ? request.response : null);
  request.open("GET", location.href);
  request.send();
});

/** The reader's own: a form that they may be filling in, or a row that they have opened. */
const isInUse = node => node.matches?.("form.filters, details[open]");

function update(node, fresh) {
  if (node.isEqualNode(fresh) || (isInUse(node) && node.id === fresh.id)) return;
  if (!node.cloneNode(false).isEqualNode(fresh.cloneNode(false))) return node.replaceWith(fresh);
  const [parts, freshParts] = [[...node.childNodes], [...fresh.childNodes]];
  freshParts.forEach((part, i) => i < parts.length ? update(parts[i], part) : node.append(part));
  parts.slice(freshParts.length).forEach(part => part.remove());
}

let pause = 0;
while (document.querySelector(".going")) {
  await new Promise(resolve => setTimeout(resolve, pause));
  const fresh = document.hidden ? null : await load();
  if (fresh) update(document.querySelector("main"), fresh.querySelector("main"));
  pause = fresh?.querySelector(".searching") ? 0 : EVERY_MS;
}
