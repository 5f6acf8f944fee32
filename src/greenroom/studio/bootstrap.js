/* Runs in the sandboxed frame before the renderer. It is put on one line, so that errors keep the
   renderer's own line numbers: use only block comments, and end every statement. */
(() => {
  const HOST_MS = 10000;
  const QUIET_MS = 120;
  /* The port holds what is sent until the host listens, so no early call is lost. */
  const { port1: port, port2: hostPort } = new MessageChannel();
  const calls = new Map();
  const listeners = new Set();
  let sent = 0;

  class DataError extends Error {
    constructor({ message, code, hint, diagnostics }) {
      super(message);
      Object.assign(this, { name: "DataError", code, hint, diagnostics: diagnostics ?? [] });
    }
  }
  const noHost = {
    code: "no_host",
    message: "This page has no data, since it is not shown by Greenroom.",
    hint: "Open it on the stage, or by its public link.",
  };
  let alone = parent === window;
  const giveUp = setTimeout(() => {
    alone = true;
    for (const id of calls.keys()) answer({ id, error: noHost });
  }, HOST_MS);

  const data = (request) =>
    new Promise((resolve, reject) => {
      if (alone) throw new DataError(noHost);
      port.postMessage({ type: "data", id: ++sent, json: JSON.stringify(request) });
      calls.set(sent, { resolve, reject });
    });
  const answer = ({ id, result, error }) => {
    const call = calls.get(id);
    calls.delete(id);
    if (error) call?.reject(new DataError(error));
    else call?.resolve(result);
    awaitQuiet();
  };
  const onData = (listener) => {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  };
  const { renderer } = document.currentScript.dataset;
  let redraw;
  const onDocument = (listener) => {
    redraw = listener;
    port.postMessage({ type: "follows", renderer });
  };
  window.greenroom = { data, onData, onDocument };

  /* A page has settled once it has loaded and drawn what its first calls brought. */
  let quiet;
  let settled = false;
  const awaitQuiet = () => {
    clearTimeout(quiet);
    if (settled || calls.size || document.readyState !== "complete") return;
    requestAnimationFrame(() => calls.size || port.postMessage({ type: "drawn" }));
    quiet = setTimeout(() => {
      settled = !calls.size;
      if (settled) port.postMessage({ type: "settled" });
    }, QUIET_MS);
  };
  addEventListener("load", awaitQuiet);

  const placeOf = (error) => (/:(\d+):(\d+)\)?$/m.exec(error?.stack) ?? []).slice(1).map(Number);
  /* This script and the document push the rest of their line to the right. */
  const [ownLine] = placeOf(new Error());
  const report = (code, message, line, column, hint) => {
    const col = line === ownLine ? null : column;
    port.postMessage({ type: "error", code, message: String(message), line, col, hint });
  };
  addEventListener("error", (event) =>
    report("renderer_error", event.message, event.lineno, event.colno),
  );
  addEventListener("unhandledrejection", ({ reason }) => {
    if (reason instanceof DataError) {
      const details = new Set([reason, ...reason.diagnostics].map((each) => each.message));
      const message = `greenroom.data failed with ${reason.code}: ${[...details].join(" ")}`;
      return report("renderer_data", message, null, null, reason.hint);
    }
    report("renderer_error", reason, ...placeOf(reason));
  });
  addEventListener("securitypolicyviolation", (event) =>
    report(
      "renderer_blocked",
      `${event.effectiveDirective} blocked ${event.blockedURI}`,
      event.lineNumber,
      event.columnNumber,
    ),
  );

  const photograph = async (library, tallest, longest) => {
    /* The policy forbids eval, but not a script element. */
    const script = Object.assign(document.createElement("script"), { textContent: library });
    document.head.appendChild(script).remove();
    /* What fades in would be caught halfway. */
    for (const animation of document.getAnimations())
      if (animation.effect?.getComputedTiming().endTime < Infinity) animation.finish();
    const root = document.documentElement;
    root.style.minHeight = "100vh";
    /* Or the copy loses a margin at the top of the page. */
    if (getComputedStyle(root).display === "block") root.style.display = "flow-root";
    const height = Math.min(Math.max(root.scrollHeight, innerHeight), tallest);
    const clip = { x: 0, y: 0, width: innerWidth, height };
    const colors = [root, document.body].map((each) => getComputedStyle(each).backgroundColor);
    const backgroundColor = colors.find((color) => color !== "rgba(0, 0, 0, 0)") ?? "#fff";
    /* The copy has its computed styles, to which the page's own rules would apply a second time. */
    const unstyled = { exclude: ["style"], excludeMode: "remove" };
    const capture = await window.snapdom(root, { clip, dpr: 1, backgroundColor, ...unstyled });
    for (let scale = 1; ; scale /= 2) {
      const url = (await capture.toCanvas({ scale })).toDataURL("image/png");
      if (url.length <= longest) return url;
    }
  };

  const orders = {
    answer,
    accepted() {
      clearTimeout(giveUp);
      alone = false;
    },
    changed() {
      /* One listener's failure must not stop the others. */
      for (const listener of listeners) queueMicrotask(listener);
    },
    document: ({ json }) => redraw(JSON.parse(json)),
    scroll: ({ left, top }) => scrollTo({ left, top, behavior: "instant" }),
    photograph: ({ library, tallest, longest }) =>
      photograph(library, tallest, longest).then(
        (url) => port.postMessage({ type: "picture", url }),
        (error) => port.postMessage({ type: "picture", failure: String(error) }),
      ),
  };
  port.onmessage = ({ data }) => orders[data.type]?.(data);
  addEventListener("scroll", () =>
    port.postMessage({ type: "scroll", left: scrollX, top: scrollY }),
  );

  addEventListener("input", () => port.postMessage({ type: "input" }), true);

  /* A native submit would replace the frame with an error page. */
  addEventListener("submit", (event) => event.preventDefault(), true);
  HTMLFormElement.prototype.submit = HTMLFormElement.prototype.requestSubmit;

  /* The real stores throw on an opaque origin. */
  for (const name of ["localStorage", "sessionStorage"]) {
    const items = new Map();
    const value = {
      getItem: (key) => items.get(String(key)) ?? null,
      setItem: (key, item) => void items.set(String(key), String(item)),
      removeItem: (key) => void items.delete(String(key)),
      clear: () => items.clear(),
      key: (index) => [...items.keys()][index] ?? null,
      get length() {
        return items.size;
      },
    };
    Object.defineProperty(window, name, { value });
  }

  parent.postMessage({ source: "greenroom-frame" }, "*", [hostPort]);
})();
