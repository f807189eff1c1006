"use strict";
// The page is whole without this script, which only pages, filters and opens its rows. It never writes markup.

const number = (count) => count.toLocaleString("en");

/** Shows a section's rows a page at a time. */
function pager(section) {
  const list = section.querySelector(".rows");
  const more = section.querySelector("button");
  const rows = [...list.children];
  const firstPage = Number(list.dataset.page);
  let matching = rows;
  let limit = firstPage;

  function draw() {
    const shown = new Set(matching.slice(0, limit));
    rows.forEach((row) => (row.hidden = !shown.has(row)));
    more.hidden = matching.length <= limit;
    more.textContent = `Show more (${number(matching.length - shown.size)} left)`;
  }

  more.addEventListener("click", () => {
    const next = matching[limit];
    limit += 100;
    draw();
    next.querySelector("summary").focus();
  });
  draw();
  return {
    filter(wanted) {
      matching = rows.filter(wanted);
      limit = firstPage;
      draw();
      if (matching.length === 1 && rows.length > 1) matching[0].open = true;
      return matching.length === rows.length
        ? `${number(rows.length)} ${rows.length === 1 ? "trial" : "trials"}`
        : `${number(matching.length)} of ${number(rows.length)}`;
    },
    reveal(row) {
      limit = Math.max(limit, matching.indexOf(row) + 1);
      draw();
    },
  };
}

const trials = pager(document.getElementById("trials"));
const controls = ["search", "status", "suite", "tag"].map((id) => document.getElementById(id));
const [search, state, suite, tag] = controls;
const texts = new Map();

function textOf(row) {
  if (!texts.has(row)) {
    const parts = row.querySelectorAll(".case, dd, .tag");
    texts.set(row, [...parts].map((part) => part.textContent).join("\n").toLowerCase());
  }
  return texts.get(row);
}

function applyFilters() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  document.getElementById("count").value = trials.filter(
    (row) =>
      (!state.value || row.dataset.marks.split(" ").includes(state.value)) &&
      (!suite.value || row.dataset.suite === suite.value) &&
      (!tag.value || [...row.querySelectorAll(".tag")].some((each) => each.textContent === tag.value)) &&
      words.every((word) => textOf(row).includes(word)),
  );
}

/** Shows what an address names: the regressed cases, or one trial. */
function openTrial(hash) {
  if (hash === "#regressions" && state.querySelector("[value=regressed]")) {
    controls.forEach((control) => (control.value = control === state ? "regressed" : ""));
    applyFilters();
    document.querySelector("#trials .rows > :not([hidden])").open = true;
  }
  const row = hash.startsWith("#trial-") && document.getElementById(hash.slice(1));
  if (row) {
    controls.forEach((control) => (control.value = ""));
    applyFilters();
    trials.reveal(row);
    row.open = true;
    row.scrollIntoView();
    row.querySelector("summary").focus();
  }
}

search.addEventListener("input", applyFilters);
[state, suite, tag].forEach((menu) => menu.addEventListener("change", applyFilters));
document.querySelectorAll(".cases a[href], a[href='#regressions']").forEach((link) =>
  link.addEventListener("click", (event) => {
    event.preventDefault();
    history.pushState(null, "", link.hash);
    document.getElementById(link.hash.slice(1)).scrollIntoView();
    openTrial(link.hash);
  }),
);
addEventListener("hashchange", () => openTrial(location.hash));
addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.ctrlKey && !event.metaKey && event.target !== search) {
    event.preventDefault();
    search.focus();
  }
});

document.querySelector(".filters").hidden = false;
applyFilters();
openTrial(location.hash);
