// Text reaches the page through textContent or the server's templates, and the page's policy forbids any other way.
import {forgetKeys, listen} from "./review-keys.js";

const $ = id => document.getElementById(id);
const choices = [...document.querySelectorAll("button[value]")];
const HEADINGS = {input: "Input", output: "Output", reference: "Reference", sources: "Sources",
  transcript: "Transcript", tool_calls: "Tool calls", notice: "Notice"};
const SETTLE_MS = 250; // so that a key that is struck twice cannot label a trial unseen
const PATIENCE_MS = 30_000;

let seen = []; // keys, in the order shown; the place after the last is the end of the pile
let newest = ""; // the key after which the next new item is sought
let drafts = new Map(), draftsName; // notes that are not stored yet, and where they outlast a reload
let unsaved; // the id of an answer that the server has not acknowledged
let place = 0, item, busy = false, retry;
let figures = []; // the attachments of the item
let looked = 0, lookingSince = 0;

async function post(path, request) {
  let reply, answer;
  try {
    reply = await fetch(path + location.search, {
      method: "POST",
      body: JSON.stringify(request), signal: AbortSignal.timeout(PATIENCE_MS)});
    answer = await (reply.ok && path === "attachment" ? reply.blob() : reply.json());
  } catch {
    throw new Error("Trialgate does not answer; is its command still running?");
  }
  if (!reply.ok) throw new Error(answer.error);
  return answer;
}

async function ask(path, request) {
  const answer = await post(path, request);
  $("reviewer").textContent = "as " + answer.reviewer;
  $("count").textContent = `${answer.labelled.toLocaleString("en")} of ${answer.total.toLocaleString("en")} labelled`;
  Object.assign($("progress"), {max: Math.max(1, answer.total), value: answer.labelled});
  return answer;
}

/** Runs one step at a time. If it fails, the page stays where it is, says why and offers it again. */
async function attempt(step) {
  if (busy) return;
  document.body.ariaBusy = $("note").readOnly = busy = true;
  try {
    await step();
    $("trouble").hidden = true;
  } catch (failure) {
    retry = unsaved ? step : retry;
    $("cause").textContent = (step === discard ? "Not discarded, and it may be stored: " : unsaved ? "Not saved: " : "Could not go on: ") + failure.message;
    $("trouble").hidden = false;
  }
  document.body.ariaBusy = $("note").readOnly = busy = false;
  $("back").disabled = unsaved || place === 0;
  $("skip").disabled = $("finish").disabled = unsaved;
  $("discard").hidden = !unsaved;
}

/** Puts the earlier labels behind Back, and after a reload returns to the trial that was shown. */
async function start() {
  retry = start;
  const {keys, reviewer} = await ask("labelled", {});
  draftsName = location.pathname + " " + reviewer;
  drafts = new Map(JSON.parse(sessionStorage.getItem(draftsName)));
  seen = keys;
  const shown = history.state;
  if (shown && !seen.includes(shown)) seen.push(newest = shown);
  await go(shown ? seen.indexOf(shown) : seen.length);
  await storeNote();
}

async function go(to, after = newest) {
  retry = () => go(to, after);
  const isNew = to >= seen.length;
  const answer = await (isNew ? ask("next", {key: after}) : ask("item", {key: seen[to]}));
  // An item is shown only with all its attachments, so that nobody labels it without them.
  const loaded = await Promise.all(answer.item?.attachments.map(each => figure(answer.item.key, each)) ?? []);
  if (answer.item) answer.item.sections = await sectionsOf(answer.item.key);
  for (const old of figures) URL.revokeObjectURL(old.querySelector("a").href);
  figures = loaded;
  place = to;
  item = answer.item;
  if (item && isNew) seen[place] = newest = item.key;
  history.replaceState(item?.key, "");
  show(answer);
}

async function store(choice) {
  unsaved ??= crypto.randomUUID();
  $("saved").textContent = "";
  const note = $("note").value;
  await ask("label", {key: item.key, id: unsaved, choice, note, ms: Math.round(timeLooked())});
  unsaved = undefined;
  item.own = {choice, note};
  keepDraft();
  $("saved").textContent = "Saved: " + choice;
}

/** Stores a changed note with the label that its trial already has. */
async function storeNote() {
  if (item?.own && drafts.has(item.key)) await store(item.own.choice);
}

function keepDraft() {
  if ($("note").value.trim() === (item.own?.note.trim() ?? "")) drafts.delete(item.key);
  else drafts.set(item.key, $("note").value);
  sessionStorage.setItem(draftsName, JSON.stringify([...drafts]));
}

async function label(choice) {
  await store(choice);
  await go(place + 1);
}

/** An answer whose reply was lost may be stored, so only the server can discard it. */
async function discard() {
  await ask("discard", {key: item.key, id: unsaved});
  unsaved = undefined;
  if (item.own) {
    $("note").value = item.own.note;
    keepDraft();
  }
}

async function finish() {
  retry = finish;
  await storeNote();
  if (drafts.size && !confirm("A note is stored only with a label. Finish, and drop the notes that have none?")) return;
  drafts.clear();
  sessionStorage.removeItem(draftsName);
  if (location.search) return location.assign("../review"); // under 'trialgate view', which goes on serving
  const answer = await ask("finish", {});
  item = undefined;
  show(answer);
  $("outcome").textContent = "Finished";
  $("advice").textContent = "Your labels are stored. You can close this tab and go back to the terminal.";
  for (const id of ["again", "done", "finish", "bar"]) $(id).hidden = true;
}

function move(to, after) {
  attempt(async () => {
    $("saved").textContent = "";
    await storeNote();
    await go(to, after);
  });
}

function isSeen() {
  return !busy && timeLooked() >= SETTLE_MS;
}

function timeLooked() {
  return looked + (document.hidden ? 0 : performance.now() - lookingSince);
}

function show({labelled, total}) {
  $("item").hidden = $("skip").hidden = !item;
  $("noting").hidden = !item?.choices.length;
  $("end").hidden = !!item;
  for (const button of choices) {
    button.hidden = !item?.choices.includes(button.value);
    button.ariaPressed = item?.own?.choice === button.value;
  }
  if (item) {
    showItem();
  } else {
    const left = total - labelled;
    $("outcome").textContent = left ? `${left} skipped` : total ? "All labelled" : "Nothing to review";
    $("advice").textContent = left ? "You can go through them now, or leave them for later."
      : total ? "Every label is stored." : "No trial is waiting for you.";
    $("again").hidden = !left;
  }
  $("sheet").scrollTo(0, 0);
  $("sheet").focus();
  forgetKeys();
  looked = 0;
  lookingSince = performance.now();
}

function showItem() {
  const isPair = item.choices.includes("first");
  const outputs = item.sections.filter(each => each.className === "output");
  $("rubric").textContent = item.rubric || (isPair ? "Which output is better?" : "Is this output acceptable?");
  $("rubric").lang = language(item.rubric);
  $("rubric").classList.toggle("long", item.rubric.length > 160);
  $("columns").className = isPair ? "pair" : "";
  $("given").replaceChildren();
  $("judged").replaceChildren();
  for (const each of item.sections) {
    const kind = each.className;
    const heading = (isPair && ["First output", "Second output"][outputs.indexOf(each)]) || HEADINGS[kind];
    each.prepend(element("h2", "", heading));
    for (const text of each.querySelectorAll("dd")) text.lang = language(text.textContent);
    for (const fold of each.querySelectorAll(".output .more details")) fold.open = true;
    $(kind === "output" || (kind === "reference" && !isPair) ? "judged" : "given").append(each);
  }
  if (figures.length) {
    const attached = section("attachments", figures.length > 1 ? "Attachments" : "Attachment", []);
    figures.forEach((each, index) => each.lastChild.dataset.number = figures.length > 1 ? index + 1 + ". " : "");
    attached.append(...figures);
    $("given").insertBefore(attached, $("given").querySelector(":scope > :not(.input)"));
  }
  if (item.others.length) {
    $("judged").append(section("others", "Settle a disagreement", item.others.map(other =>
      element("p", other.choice, `${other.reviewer}: ${other.choice}${other.note && ", " + other.note}`))));
  }
  // An output that fits the window stays in view while its sources are scrolled.
  $("judged").classList.toggle("fits", $("judged").offsetHeight < 0.85 * $("sheet").clientHeight);
  $("note").value = drafts.get(item.key) ?? item.own?.note ?? "";
  $("onward").textContent = item.own ? "Keep" : "Skip";
}

/** The sections that the server renders for an item. Only XMLHttpRequest parses HTML under the page's policy. */
function sectionsOf(key) {
  return new Promise((resolve, reject) => {
    const request = Object.assign(new XMLHttpRequest(), {responseType: "document", timeout: PATIENCE_MS});
    request.onloadend = () => request.status === 200
      ? resolve([...request.response.body.children]) : reject(new Error("the trial's text did not arrive"));
    request.open("POST", "text" + location.search);
    request.send(JSON.stringify({key}));
  });
}

function section(kind, heading, content) {
  const made = element("section", kind);
  made.append(element("h2", "", heading), ...content);
  return made;
}

/** An image is shown. A PDF is only offered for download, since it can hold scripts. */
async function figure(key, {name, caption, image_type}) {
  const content = await post("attachment", {key, name});
  const href = URL.createObjectURL(image_type ? new Blob([content], {type: image_type}) : content);
  const made = element("figure", "");
  const text = element("figcaption", "");
  text.append(Object.assign(element("a", "", caption), {href, download: name}));
  if (image_type) {
    const image = Object.assign(element("img", ""), {src: href, alt: "Attached image"});
    await image.decode().then(() => made.append(image), () => text.append(" is damaged, and cannot be shown."));
  }
  made.append(text);
  return made;
}

/** Japanese and Chinese share characters but not their shapes, and kana tell which this is. */
function language(text) {
  return /[\u3040-\u30ff]/.test(text) ? "ja" : "";
}

function element(tag, className, textContent = "") {
  return Object.assign(document.createElement(tag), {className, textContent});
}

for (const button of choices) {
  button.onclick = () => isSeen() && attempt(() => label(button.value));
}
$("back").onclick = () => move(place - 1);
$("skip").onclick = () => move(place + 1);
$("again").onclick = () => move(seen.length, "");
$("finish").onclick = $("done").onclick = () => attempt(finish);
$("retry").onclick = () => attempt(retry);
$("discard").onclick = () => attempt(discard);
$("note").oninput = keepDraft;

listen($("note"), $("sheet"));
document.addEventListener("visibilitychange", () => {
  if (document.hidden) looked += performance.now() - lookingSince;
  lookingSince = performance.now();
});
addEventListener("beforeunload", event => (unsaved || drafts.size) && event.preventDefault());
attempt(start);
