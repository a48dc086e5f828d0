// Reads a form's answer and looks it up in its rows, of which the first that fits decides.
// The rows come from `as_data` in trees/exercises/closeness.py, whose rules this file follows.
(() => {
  const STROKES = { ł: "l", ø: "o", đ: "d", ı: "i" };
  const asText = text => text.toLowerCase().normalize("NFD").trim().replace(/\s+/g, " ");
  const unquoted = text => text.trim().replace(/^["“„'‘](.*)["”“'’]$/, "$1");
  const unaccented = text => asText(text).replace(/(\p{L})[\u0300-\u036f]+/gu, "$1").replace(/[łøđı]/g, c => STROKES[c]);

  /** The text with the accents of a known word, if it can mean only that one. */
  function respelt(text, known) {
    const alike = known.filter(word => [text, unquoted(text)].some(form => unaccented(form) === unaccented(word)));
    return alike.length === 1 ? alike[0] : asText(unquoted(text));
  }

  /** What a decimal or a fraction can mean. 0,25 is 0.25, and 1,250 is either 1.25 or 1250. */
  function numbers(text) {
    const parts = asText(unquoted(text)).replaceAll("−", "-").split("/")
      .map(part => (/^ ?[-+]?[\d.,]+(e[-+]?\d+)? ?$/.test(part) ? Number(part.replace(",", ".")) : NaN));
    const value = parts.length > 2 ? NaN : parts[0] / (parts[1] ?? 1);
    const thousands = /^\s*-?[1-9]\d{0,2},\d{3}\s*$/.test(text) ? [Number(text.replace(",", ""))] : [];
    return [value, ...thousands].filter(Number.isFinite);
  }

  /** A set's members. Commas part them, and so do spaces that are not within a known word. */
  function members(text, known) {
    const found = new Set();
    for (const piece of text.replace(/^\s*[[{(]|[\]})]\s*$/g, "").split(/[,;]/)) {
      const words = piece.split(/\s+/).filter(Boolean), start = n => respelt(words.slice(0, n).join(" "), known);
      while (words.length) {
        let n = words.length;
        while (n > 1 && !known.includes(start(n))) n--;
        found.add(start(n));
        words.splice(0, n);
      }
    }
    return found;
  }

  /** `typed` is one box's text, or several by their names. */
  function fits(typed, when, known) {
    if (when === null) return true;
    if (when.any) return when.any.some(option => fits(typed, option, known));
    if (typeof typed !== "string") {
      const names = Object.keys(when.each ?? {});
      return names.length === typed.size && names.every(name => typed.has(name) && fits(typed.get(name), when.each[name], known));
    }
    if (typeof when === "string") return respelt(typed, known) === when;
    if (when.set) {
      const given = members(typed, known);
      return given.size === when.set.length && when.set.every(member => given.has(member));
    }
    return numbers(typed).some(number => when.value - when.margin <= number && number <= when.value + when.margin);
  }

  const wordsOf = when => (typeof when === "string" ? [when] : Object.values(when ?? {}).flatMap(wordsOf));
  const ofEntry = (when, name) => (when.any ? when.any.flatMap(option => ofEntry(option, name)) : [name ? when.each[name] : when]);

  // What was typed or chosen is kept in the browser. The path keeps two courses on one host apart.
  const forms = document.querySelectorAll(".trees-question"), keyOf = form => `trees:${location.pathname}:${form.ariaLabel}`;
  function storage(use) {
    try {
      return use(localStorage);
    } catch {} // the browser refuses, so answers last only as long as the page
  }

  for (const form of forms) {
    const boxes = [...form.querySelectorAll("input")], verdict = form.querySelector("[role=status]");
    const rows = JSON.parse(form.dataset.rows), known = [...new Set(rows.flatMap(row => wordsOf(row.when)))];
    const options = [...form.querySelectorAll("button[value]")];
    const isUnread = box => !wordsOf(ofEntry(rows[0].when, box.name)).length && !numbers(box.value).length
      && !known.includes(respelt(box.value, known));
    const nameOf = entry => boxes.find(box => box.name === entry)?.previousElementSibling.innerHTML;
    const keep = more => storage(kept => kept.setItem(keyOf(form), JSON.stringify({ texts: boxes.map(box => box.value), ...more })));

    function judge(letter) {
      const typed = boxes[0]?.name ? new Map(boxes.map(box => [box.name, box.value])) : (boxes[0]?.value ?? letter);
      options.forEach(option => (option.ariaPressed = option.value === letter));
      const unread = boxes.find(isUnread);
      if (unread) verdict.textContent = `“${unread.value}” is not a number. Write it like 12, 0.25 or 1/4.`;
      else verdict.innerHTML = (rows.find(row => fits(typed, row.when, known))?.html ?? "")
        .replace(/entry \d+/g, entry => (nameOf(entry) ? `'${nameOf(entry)}'` : entry));
    }
    form.oninput = () => (verdict.replaceChildren(), keep());
    form.onsubmit = event => {
      event.preventDefault();
      judge(event.submitter?.value);
      keep({ checked: true, letter: event.submitter?.value });
      verdict.scrollIntoView({ block: "nearest" });
    };
    form.onreset = () => {
      verdict.replaceChildren();
      options.forEach(option => (option.ariaPressed = false));
      storage(kept => kept.removeItem(keyOf(form)));
    };
    const before = storage(kept => JSON.parse(kept.getItem(keyOf(form))));
    if (before?.texts?.length === boxes.length) {
      boxes.forEach((box, i) => (box.value = before.texts[i]));
      if (before.checked) judge(before.letter);
    }
  }

  if (forms.length) {
    document.querySelector("article")?.append(Object.assign(document.createElement("button"), {
      className: "trees-clear",
      textContent: "Clear my answers on this page",
      onclick: () => confirm("Clear all your answers on this page?") && forms.forEach(form => form.reset()),
    }));
  }
})();
