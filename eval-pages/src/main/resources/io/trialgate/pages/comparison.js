"use strict";
// The page is whole without this script, which only pages and filters the grid and opens its cells in place. It never writes markup.

const grid = document.getElementById("grid");
const FIRST_PAGE = 25;

/** Opens these outputs of a case, or closes them if they are all open. */
function toggle(row, panels) {
  const open = panels.some((panel) => !panel.classList.contains("shown"));
  panels.forEach((panel) => panel.classList.toggle("shown", open));
  row.querySelectorAll("td a").forEach((link) =>
    link.setAttribute("aria-expanded", document.querySelector(link.hash).classList.contains("shown")),
  );
}

grid?.addEventListener("click", (event) => {
  const link = event.target.closest(".results a");
  if (link) {
    event.preventDefault();
    const target = document.querySelector(link.hash);
    toggle(link.closest("tr"), link.matches(".case") ? [...target.querySelectorAll(".sides > div")] : [target]);
  }
});

// A served grid is paged by the server, and has no search box.
if (document.getElementById("search")) {
  const [search, count, more] = ["search", "count", "more"].map((id) => document.getElementById(id));
  const rows = [...grid.querySelectorAll(".results")];
  const texts = new Map();
  let limit = FIRST_PAGE;

  const textOf = (row) => {
    if (!texts.has(row)) {
      const parts = [row.querySelector(".case"), ...row.nextElementSibling.querySelectorAll("dd")];
      texts.set(row, parts.map((part) => part.textContent).join("\n").toLowerCase());
    }
    return texts.get(row);
  };

  const draw = () => {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const matching = rows.filter((row) => words.every((word) => textOf(row).includes(word)));
    const shown = new Set(matching.slice(0, limit));
    rows.forEach((row) => (row.hidden = row.nextElementSibling.hidden = !shown.has(row)));
    [...grid.tBodies].forEach((group) => (group.hidden = !group.querySelector(".results:not([hidden])")));
    count.value = words.length ? `${matching.length} of ${rows.length}` : "";
    more.hidden = matching.length <= limit;
    more.textContent = `Show more (${matching.length - shown.size} left)`;
  };

  search.addEventListener("input", () => {
    limit = FIRST_PAGE;
    draw();
  });
  more.addEventListener("click", () => {
    limit += 100;
    draw();
  });
  document.querySelector(".filters").hidden = false;
  draw();
}
