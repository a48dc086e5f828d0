// Reads a form's answer and looks it up. Its rows come from Python: see trees/exercises/tabulating.py.
(() => {
  const spelling = text => text.toLowerCase().replaceAll("−", "-").replace(/["“”]/g, "").trim()
    .replace(/^['‘](.*)['’]$/, "$1").replace(/\s+/g, " ");

  /** A decimal or a fraction, or else NaN. */
  function number(text) {
    const parts = text.split("/").map(part => (/^\s*[-+]?[\d.]+(e[-+]?\d+)?\s*$/.test(part) ? Number(part) : NaN));
    const value = parts.length > 2 ? NaN : parts[0] / (parts[1] ?? 1);
    return Number.isFinite(value) ? value : NaN;
  }

  function read(box) {
    if (box.dataset.kind !== "set") return spelling(box.value);
    const members = box.value.replace(/^\s*[[{(]|[\]})]\s*$/g, "").split(",").map(spelling).filter(Boolean);
    return [...new Set(members)].sort().join(", ");
  }

  const fits = (text, item) => (typeof item === "string" ? item === text : item[0] <= number(text) && number(text) <= item[1]);

  for (const form of document.querySelectorAll(".trees-question")) {
    const boxes = [...form.querySelectorAll("input")], verdict = form.querySelector("[role=status]");
    const rows = JSON.parse(form.dataset.rows);
    form.oninput = () => verdict.replaceChildren();
    form.onsubmit = event => {
      event.preventDefault();
      const typed = boxes.length ? boxes.map(read) : [event.submitter.value];
      form.querySelectorAll("button[value]").forEach(option => (option.ariaPressed = option === event.submitter));
      const row = rows.find(({ when }) => when.every((items, i) => !items || items.some(item => fits(typed[i], item))));
      const unread = boxes.find((box, i) => box.dataset.kind === "number" && Number.isNaN(number(typed[i])) && !row.when[i]);
      if (unread) verdict.textContent = `“${unread.value}” is not a number. Write it like 12, 0.25 or 1/4, with no comma.`;
      else verdict.innerHTML = row.html;
      verdict.scrollIntoView({ block: "nearest" });
    };
  }
})();
