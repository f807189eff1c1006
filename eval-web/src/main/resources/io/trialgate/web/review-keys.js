// The review page's keys. A letter acts only if no other follows it, so that a sentence goes into the note instead.
const PAUSE_MS = 400;

let typed = "", timer;

/** A Latin letter or a digit is itself, wherever the layout puts it. Other alphabets, and French digits, go by place. */
function nameOf({key, code, shiftKey}) {
  const name = key.normalize("NFKC").toLowerCase();
  if (/^[a-z0-9]+$/.test(name)) return name;
  if (code.startsWith("Digit") && !shiftKey) return code.at(-1);
  return code.startsWith("Key") && /[\p{L}\p{M}]/u.test(key) ? code.at(-1).toLowerCase() : name;
}

function controlFor(event) {
  return [...document.querySelectorAll("[data-key]")]
    .find(each => each.dataset.key.split(" ").includes(nameOf(event)) && !each.closest("[hidden]"));
}

/** Drops a key that has not acted yet. */
export function forgetKeys() {
  clearTimeout(timer);
  typed = "";
}

/** Listens to the keyboard. `isReady` says whether what is shown has been there long enough to be seen. */
export function listen(note, sheet, isReady) {
  function onCharacter(event) {
    const isAlone = [...typed].every(each => each === event.key);
    const control = isAlone ? controlFor(event) : undefined;
    if (control?.contains(note)) return forgetKeys(), note.focus();
    clearTimeout(timer);
    typed += event.key;
    if (!control && !note.closest("[hidden]") && !note.readOnly) {
      note.focus();
      note.value += (note.value && " ") + typed;
      note.dispatchEvent(new Event("input"));
      return forgetKeys();
    }
    const meant = isReady() ? control : undefined;
    timer = setTimeout(() => {
      forgetKeys();
      meant?.click();
    }, PAUSE_MS);
  }

  addEventListener("keydown", event => {
    // Safari ends a composition before it sends the Enter that confirmed it, which only its key code gives away.
    if (event.isComposing || event.keyCode === 229 || event.key === "Dead") return forgetKeys();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target === note) {
      if (event.key === "Escape" || (event.key === "Enter" && !event.shiftKey)) {
        event.preventDefault();
        sheet.focus();
      }
    } else if ([...event.key].length === 1 && (event.key !== " " || typed)) {
      event.preventDefault();
      if (!event.repeat) onCharacter(event);
    } else if (event.key === "Escape" || event.key === "Backspace") {
      forgetKeys();
    } else if (event.key !== "Enter" || !event.target.matches("button")) {
      const control = controlFor(event);
      if (control) event.preventDefault();
      if (!event.repeat && !typed) control?.click();
    }
  });
}
