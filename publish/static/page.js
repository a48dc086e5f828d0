// On paper, proofs and remarks are unfolded. Solutions and answers print only if the reader opened them.
addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll("article details:not([open])")]
    .filter(details => !/^(Solution|Answer)/.test(details.querySelector("summary").textContent));
  folded.forEach(details => (details.open = true));
  addEventListener("afterprint", () => folded.forEach(details => (details.open = false)), { once: true });
});

// Whatever scrolls sideways can be reached by keyboard. Formulas and folded outputs get their size late.
new ResizeObserver(() => {
  for (const part of document.querySelectorAll("article :is(.math, mjx-container, pre, .output, .output [style*=overflow])")) {
    if (part.scrollWidth > part.clientWidth) part.tabIndex = 0;
  }
}).observe(document.body);

if (typeof Search === "object") {
  // Of equal matches, the earliest lesson comes first, and the start page and the reference last.
  Scorer.score = ([page, , , , score]) => score - (Number(page.match(/\d\d/)) || 99) / 100;
  // A term's anchor may be empty. Its excerpt is then taken from the whole page.
  const textOf = Search.htmlToText;
  Search.htmlToText = (html, anchor) => textOf(html, anchor) || textOf(html);
}
