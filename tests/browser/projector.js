// What is wrong with a slide of 1280 x 720: small type, parts that are cut off, or raw markup.
async slide => {
  // In pixels. A slide is 7.5 inches high in PowerPoint, where 24 pixels are the usual least 18 points.
  const PROSE = 24, LEAST = 18;
  const CHART = 11, DPI = 144; // a chart's least type in points, and its dots to an inch; see test_decks.py
  await new Promise(done => requestAnimationFrame(() => setTimeout(done))); // an explorer fits its tree
  const faults = new Set(), all = selector => [...slide.querySelectorAll(selector)].filter(seen);
  const seen = part => part.checkVisibility({ visibilityProperty: true });
  const size = part => parseFloat(getComputedStyle(part).fontSize);
  const hold = (pixels, least, what) => pixels >= least - 0.25 || faults.add(`${pixels.toFixed(1)} px: ${what}`);
  const least = (parts, pixels) => Math.min(...[...parts].map(pixels));
  const scale = part => Math.hypot(part.getScreenCTM().a, part.getScreenCTM().b);

  const walker = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
  for (let text; (text = walker.nextNode()); ) {
    const parent = text.parentElement, words = text.data.trim();
    if (!words || !seen(parent) || parent.closest("svg, mjx-container, sub, sup, [style*='align:sub']")) continue;
    const prose = !parent.closest("pre, table, .trees-explorer");
    hold(size(parent) * parent.currentCSSZoom, prose ? PROSE : LEAST, words.slice(0, 30));
    if (!parent.closest("pre, code, .output") && /\$.*\$|\*\*\w/.test(words)) faults.add(`raw: ${words}`);
  }
  for (const formula of all("mjx-container")) // a glyph's em is 1000 units
    hold(1000 * least(formula.querySelectorAll("use"), scale), LEAST, "a formula");
  // An explorer's tree shrinks as it grows. It opens with its questions and classes large enough,
  // and pointing at a node shows the rest.
  for (const node of all(".trees-pane .node"))
    hold(Math.max(...[...node.querySelectorAll("text")].map(text => size(text) * scale(text))), LEAST, "a tree");
  for (const image of all("img")) {
    await image.decode();
    const { width, height } = image.getBoundingClientRect();
    const shown = Math.min(width / image.naturalWidth, height / image.naturalHeight);
    if (image.src.startsWith("data:image/svg")) {
      const svg = new DOMParser().parseFromString(atob(image.src.split(",")[1]), "image/svg+xml").documentElement;
      const type = least(svg.querySelectorAll("[font-size]"), text => text.getAttribute("font-size"));
      hold(type * shown * image.naturalWidth / svg.viewBox.baseVal.width, LEAST, "a drawing");
    } else hold(CHART * DPI / 72 * shown, LEAST, "a chart");
  }

  for (const part of all("h1, h2, p, li, table, pre, img, mjx-container > svg, .trees-explorer, .trees-builder")) {
    const box = part.getBoundingClientRect();
    if (box.top < 0 || box.left < 0 || box.right > innerWidth || box.bottom > innerHeight - 8)
      faults.add(`off the screen: ${part.tagName}`);
  }
  for (const part of all("*:not(svg *, .trees-pane, mjx-container *)"))
    if (getComputedStyle(part).overflow !== "visible" && (part.scrollWidth > part.clientWidth + 2 || part.scrollHeight > part.clientHeight + 2))
      faults.add(`cut off: ${part.innerText.slice(0, 30)}`);
  if (all("pre, img").length && !all("p").length) faults.add("no caption");
  for (const heading of all(".output th"))
    if (/[a-z]_[a-z]|^(hr|mnth|hum|temp)$/.test(heading.innerText)) faults.add(`a name from code: ${heading.innerText}`);
  if (slide.querySelector("[data-mjx-error], mjx-merror")) faults.add("a broken formula");
  return [...faults].map(fault => `${slide.querySelector("h1, h2").textContent}: ${fault}`);
}
