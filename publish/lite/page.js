// The bar above JupyterLite: where the work is kept, what Python is doing, and corrections.
// A notebook's metadata `published` has its path on the site, and its cells as they were published.

import { autosave, keepBytes } from "./files.js";

const $ = name => document.getElementById(`trees-${name}`);
const BASE = new URL("..", location).href;
let heading = decodeURIComponent(location.hash.slice(1)); // of the exercise that the link came from
const text = cell => [cell.source].flat().join("");
const say = words => ($("status").textContent = words);
const app = () => window.jupyterapp, files = () => app().serviceManager.contents;
const current = () => app().shell.currentWidget;

/** The cells that a student has changed or added. */
const work = notebook => notebook.cells.filter(cell => notebook.metadata.published?.cells[cell.id] !== text(cell));

/** The new notebook, with the student's cells in their places. */
function merge(mine, fresh) {
  const before = mine.metadata.published.cells, after = fresh.metadata.published.cells;
  const cells = [...fresh.cells], kept = work(mine);
  let place = 0;
  for (const cell of mine.cells) {
    const twin = cells.findIndex(other => other.id == cell.id);
    if (twin >= 0) place = twin + 1;
    if (!kept.includes(cell)) continue;
    if (twin < 0) cells.splice(place++, 0, cell);
    else cells[twin] = { ...cell, metadata: cells[twin].metadata };
    if (twin >= 0 && ![before[cell.id], text(cell)].includes(after[cell.id])) {
      const quoted = cell.cell_type == "code" ? `~~~python\n${after[cell.id]}\n~~~` : after[cell.id];
      const source = `**The next cell is as you left it. Its corrected text is:**\n\n${quoted}`;
      cells.splice(place++ - 1, 0, { cell_type: "markdown", metadata: {}, source });
    }
  }
  return { ...fresh, cells };
}

const showing = path => [...app().shell.widgets("main")].filter(widget => widget.context?.path == path);

async function close(path) {
  await showing(path)[0]?.sessionContext?.shutdown();
  showing(path).forEach(widget => widget.dispose());
}

// Two tabs with one notebook would save over each other's work, so the earlier tab closes it.
const tabs = new BroadcastChannel(`opened ${BASE}`);
tabs.onmessage = async ({ data: path }) => {
  if (!app() || !showing(path).length) return;
  await close(path);
  notify(`"${path.split("/").pop()}" is now open in another tab, with your work. Go on there, or open it here again.`, "info", false);
};

/** Put a notebook at the path, and open it. Work that it replaces is kept beside it, as a copy. */
async function replace(path, content) {
  await showing(path)[0]?.context.save();
  const old = await files().get(path, { content: true }).catch(() => null);
  const copy = old && work(old.content).length && (await files().copy(path, path.replace(/\/?[^/]*$/, "")));
  await close(path);
  await files().save(path, { type: "notebook", format: "json", content });
  await app().commands.execute("docmanager:open", { path });
  if (copy) notify(`What you had here before is kept as "${copy.name}".`);
}

const notify = (message, type = "info", autoClose = 15000) => app().commands.execute("apputils:notify", { message, type, options: { autoClose } });

async function bringBack(file) {
  const notebook = await file.text().then(JSON.parse).catch(() => null);
  if (!Array.isArray(notebook?.cells) || !notebook.metadata) return notify(`${file.name} is not a notebook. Choose the .ipynb file that you downloaded.`, "error");
  await replace(notebook.metadata.published?.path ?? `notebooks/${file.name}`, notebook);
}

function download({ context }) {
  const blob = new Blob([context.model.toString()], { type: "application/octet-stream" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: context.path.split("/").pop() }).click();
}

/** Offer the site's version of the notebook, if the student began with another. */
async function lookForCorrection(panel) {
  const published = panel.model.getMetadata("published");
  if (!published) return;
  const fresh = await fetch(`${BASE}files/${published.path}`, { cache: "no-cache" }).then(r => r.json()).catch(() => null);
  const listed = ({ cells }) => JSON.stringify(Object.entries(cells).sort());
  if (!fresh || panel != current() || listed(fresh.metadata.published) == listed(published)) return;
  $("correction").hidden = false;
  $("correction").lastElementChild.onclick = () => {
    $("correction").hidden = true;
    replace(panel.context.path, merge(panel.model.toJSON(), fresh));
  };
}

let loading = "";

function sayStatus() {
  const session = current()?.sessionContext, status = session?.kernelDisplayStatus;
  if (status == "idle") loading = "";
  say(!session || status == "idle" ? "" : loading || (status == "busy" ? "" : "Starting Python. You can read meanwhile…"));
}

function goToHeading(notebook) {
  const anchor = line => line.match(/^#+ (.*)/)?.[1].replaceAll("`", "").replaceAll(" ", "-");
  const number = notebook.model.toJSON().cells.findIndex(cell => text(cell).split("\n").map(anchor).includes(heading));
  heading = "";
  if (number < 0) return;
  notebook.activeCellIndex = number;
  setTimeout(() => notebook.scrollToItem(number, "start"), 500); // once the notebook is laid out
  notify("This exercise needs the cells above it. Choose Run ▸ Run All Above Selected Cell.");
}

async function follow() {
  const panel = current();
  $("correction").hidden = true;
  $("download").disabled = !panel?.context;
  sayStatus();
  if (!panel?.context) return;
  panel.sessionContext?.statusChanged.connect(sayStatus);
  if (panel.model?.cells) tabs.postMessage(panel.context.path);
  await panel.context.ready;
  autosave(panel.context);
  if (panel != current()) return;
  history.replaceState(null, "", `?path=${encodeURIComponent(panel.context.path)}`); // for a reload
  if (!panel.model?.cells) return;
  if (heading) goToHeading(panel.content);
  await lookForCorrection(panel);
}

async function start() {
  while (!app()) await new Promise(resolve => setTimeout(resolve, 50));
  keepBytes(files(), BASE);
  await app().restored;
  const main = app().shell;
  if (innerWidth < 900) main.collapseLeft(); // the list of files would leave a phone no room
  new ResizeObserver(() => ((main.node.style.top = `${$("bar").offsetHeight}px`), main.update())).observe($("bar"));
  new BroadcastChannel(`status ${BASE}`).onmessage = ({ data }) => ((loading = data), sayStatus());
  $("download").onclick = () => download(current());
  $("bring").onclick = () => $("file").click();
  $("bring").disabled = false;
  $("file").onchange = ({ target }) => bringBack(target.files[0]).finally(() => (target.value = ""));
  app().commands.commandExecuted.connect((_, { id }) => {
    if (id == "notebook:interrupt-kernel") notify("In the browser, Python cannot be interrupted. Choose Kernel ▸ Restart Kernel. Your cells are kept.", "warning");
  });
  main.currentChanged.connect(follow);
  await follow();
}

start();
