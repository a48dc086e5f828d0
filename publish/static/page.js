// The theme's menus and the search fail in a browser that refuses storage, unless they get a stand-in.
try {
  localStorage.length;
} catch {
  Object.defineProperty(window, "localStorage", { value: { getItem: () => null, setItem() {}, removeItem() {} } });
}

// MyST-NB would hide the words of a folded cell from screen readers.
document.querySelectorAll("details.hide > summary").forEach(summary => summary.removeAttribute("aria-label"));

// On paper, proofs and remarks are unfolded. Solutions and answers print only if the reader opened them.
addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll("article details:not([open])")]
    .filter(details => !/^(Solution|Answer)/.test(details.querySelector("summary").textContent));
  folded.forEach(details => (details.open = true));
  addEventListener("afterprint", () => folded.forEach(details => (details.open = false)), { once: true });
});

// Whatever scrolls sideways says so, and can be reached by keyboard. Formulas and folded outputs get their size late.
new ResizeObserver(() => {
  for (const picture of document.querySelectorAll(".output img:not(.trees-player img)")) {
    const width = Number(picture.getAttribute("width")) || picture.naturalWidth;
    if (width > 720) picture.style.setProperty("--trees-legible", `${0.65 * width}px`); // on a phone it scrolls
  }
  const parts = "article :is(div.math, mjx-container, pre, .output, .output [style*=overflow], .pst-scrollable-table-container)";
  const found = [...document.querySelectorAll(parts)].map(part => [part, part.scrollWidth > part.clientWidth + 1]);
  for (const [part, isWide] of found) {
    if (isWide) part.tabIndex = 0;
    part.classList.toggle("trees-scrolls", isWide && getComputedStyle(part).overflowX === "auto");
  }
}).observe(document.body);

if (location.protocol === "file:") {
  for (const link of document.querySelectorAll("a[href*='run/lab/']")) {
    link.onclick = () => (alert("“Run here” needs a web server. In the site's folder, run: python -m http.server"), false);
  }
}

if (typeof Search === "object") {
  // Of equal matches, the earliest lesson comes first, and the start page and the reference last.
  Scorer.score = ([page, , , , score]) => score - (Number(page.match(/\d\d/)) || 99) / 100;

  // A page is listed once, for its best match, which Sphinx puts last.
  const search = Search._performSearch;
  Search._performSearch = (...query) =>
    search(...query).filter(([page], i, all) => i === all.findLastIndex(([other]) => other === page));

  const SIGNS = { alpha: "α", beta: "β", chi: "χ", Delta: "Δ", pi: "π", rho: "ρ", sigma: "σ", le: "≤", ge: "≥", pm: "±",
    times: "×", cdot: "·", mid: "|", vert: "|", min: "min", max: "max", log: "log", text: "" };
  function withoutTeX(formula) {
    const plain = formula.slice(2, -2).replace(/\\([a-z]+)/gi, (command, name) => SIGNS[name] ?? command).replace(/[{}]|\\,/g, "");
    return plain.includes("\\") ? "…" : plain.replaceAll("^2", "²").replace(/[_^]/g, "");
  }

  // The excerpt is the first paragraph, from the match onwards, that has the most of the words.
  Search.makeSearchSummary = (html, words, anchor) => {
    const page = new DOMParser().parseFromString(html, "text/html"), match = page.getElementById(anchor.slice(1));
    page.querySelectorAll("span.math").forEach(formula => (formula.textContent = withoutTeX(formula.textContent)));
    const texts = [...page.querySelectorAll("article p:not(.trees-launch, .trees-elsewhere, td p, th p), article tr")]
      .filter(part => !match || match === part || match.compareDocumentPosition(part) & Node.DOCUMENT_POSITION_FOLLOWING)
      .map(part => part.textContent.trim().replace(/\s+/g, " "));
    const stems = [...words].map(word => word.replace(/(?<=...)[ei]$/, "")); // Sphinx has "prune" for "pruning"
    const places = text => stems.map(stem => text.toLowerCase().indexOf(stem)).filter(place => place >= 0);
    const text = texts.reduce((best, next) => (places(next).length > places(best).length ? next : best), texts[0] ?? "");
    const start = text.lastIndexOf(" ", (places(text)[0] ?? 0) - 160) + 1, rest = text.slice(start);
    const excerpt = (start ? "… " : "") + rest.replace(/^(.{260}\S*) .*/, "$1 …");
    return Object.assign(document.createElement("p"), { className: "context", textContent: excerpt });
  };
}
