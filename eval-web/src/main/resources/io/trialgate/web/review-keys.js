// The review page's keys. A letter only selects its button, and Enter presses it, so that no sentence labels a trial.
let typed = ""; // the letters that have selected a button, which may yet turn out to begin a note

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

/** Drops the letters that have not gone into the note. */
export function forgetKeys() {
  typed = "";
}

export function listen(note, sheet) {
  function onCharacter(event) {
    const control = controlFor(event);
    if (control?.contains(note) && !typed) return note.focus();
    typed += event.key;
    if (control?.matches("button")) return control.focus();
    if (note.closest("[hidden]") || note.readOnly) return sheet.focus();
    note.focus();
    note.value += (note.value && " ") + typed;
    note.dispatchEvent(new Event("input"));
    forgetKeys();
  }

  addEventListener("click", forgetKeys);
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
      sheet.focus();
    } else if (event.key !== "Enter" || !event.target.matches("button")) {
      const control = controlFor(event);
      if (control) event.preventDefault();
      if (!event.repeat) control?.click();
    }
  });
}
