/* Runs in the sandboxed frame before the renderer. It is put on one line, so that errors keep the
   renderer's own line numbers: use only block comments, and end every statement. */
(() => {
  const channel = new MessageChannel();
  const report = (code, message, line, col) =>
    channel.port1.postMessage({ type: "error", code, message: String(message), line, col });

  addEventListener("error", (event) =>
    report("renderer_error", event.message, event.lineno, event.colno),
  );
  addEventListener("unhandledrejection", (event) => report("renderer_error", event.reason));
  addEventListener("securitypolicyviolation", (event) =>
    report(
      "renderer_blocked",
      `${event.effectiveDirective} blocked ${event.blockedURI}`,
      event.lineNumber,
      event.columnNumber,
    ),
  );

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

  parent.postMessage({ source: "greenroom-frame" }, "*", [channel.port2]);
})();
