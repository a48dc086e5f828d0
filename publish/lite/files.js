// Two mends of how JupyterLite stores files.

/** It takes every .csv or .txt for UTF-8, which spoils one from Excel. This stores text only where nothing is lost. */
export function keepBytes(files, base) {
  const save = files.save.bind(files), get = files.get.bind(files);

  files.save = (path, model) => {
    if (model?.format != "base64") return save(path, model);
    if (path.endsWith(".ipynb")) return save(path, { ...model, name: path.split("/").pop() });
    const { name, ...nameless } = model; // the store converts by the ending of this name
    const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(Uint8Array.from(atob(model.content), c => c.charCodeAt(0)));
    const isText = !model.chunk && !/[\0\uFFFD]/.test(text);
    return save(path, isText ? { ...nameless, format: "text", content: text } : { ...nameless, mimetype: "application/octet-stream" });
  };

  files.get = async (path, options) => {
    const model = await get(path, options);
    const spoilt = model.format == "text" && model.content?.includes("\uFFFD");
    const published = spoilt && (await fetch(`${base}files/${model.path}`));
    if (!published?.ok || (await published.clone().text()) != model.content) return model;
    const bytes = new Uint8Array(await published.arrayBuffer());
    return { ...model, format: "base64", content: btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join("")) };
  };
}

const watched = new WeakSet();

/** Save a second after each change, one save at a time. JupyterLab's own saves can overlap, and miss the last keys. */
export function autosave(context) {
  if (watched.has(context)) return;
  watched.add(context);
  const save = context.save.bind(context);
  let queue = Promise.resolve(), timer = 0;
  context.save = () => (queue = queue.catch(() => {}).then(save).then(() => timer && (context.model.dirty = true)));
  context.model.contentChanged.connect(() => {
    timer ||= setTimeout(() => ((timer = 0), context.isDisposed || context.save()), 1000);
  });
}
