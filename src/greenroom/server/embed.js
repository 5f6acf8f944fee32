// The host page's end of an embedded Studio. Load it from the server with a plain <script src>.
(() => {
  const server = new URL(document.currentScript.src).origin;
  const START_MS = 20000;

  const failure = ({ message, ...details }) => Object.assign(new Error(message), details);

  /**
   * Shows an artifact in `element`: a container, or an iframe that is at /embed/<artifactId>.
   * `ticket` is a ticket, or a function that gets one and is called again when that has expired.
   */
  function embed(element, { artifactId, ticket }) {
    const frame = element instanceof HTMLIFrameElement ? element : addFrame(element, artifactId);
    const name = Math.random().toString(36).slice(2);
    const calls = new Map();
    const events = new EventTarget();
    let sent = 0;
    let started = false;
    let onStart;

    const post = (envelope) =>
      frame.contentWindow?.postMessage({ source: "greenroom-host", ...envelope }, server);
    const ask = (method, params, baseVersion) =>
      new Promise((resolve, reject) => {
        const id = `${name}.${++sent}`;
        post({ id, method, params, baseVersion });
        calls.set(id, { resolve, reject });
      });
    const dropCalls = (message) => {
      for (const { reject } of calls.values()) reject(failure({ code: "disconnected", message }));
      calls.clear();
    };
    const signIn = async () =>
      ask("connect", { ticket: typeof ticket === "function" ? await ticket() : ticket });
    const reconnect = () => {
      connection = signIn();
      connection.catch(() => {});
    };

    let connection = new Promise((resolve, reject) => {
      onStart = resolve;
      const message = `The Studio did not start. May ${location.origin} embed it?`;
      setTimeout(() => reject(failure({ code: "no_studio", message })), START_MS);
    }).then(signIn);
    connection.catch(() => {});

    const receive = ({ source, origin, data }) => {
      if (source !== frame.contentWindow || origin !== server) return;
      if (data?.source !== "greenroom-studio") return;
      const { id, method, params, result, error, version } = data;
      if (method === "ready") return greet(params.load);
      if (method === "disconnect" && params.code === "bad_ticket" && typeof ticket === "function")
        return reconnect();
      if (method) return events.dispatchEvent(new CustomEvent(method, { detail: params }));
      if (error) calls.get(id)?.reject(failure({ ...error, version }));
      else calls.get(id)?.resolve(result);
      calls.delete(id);
    };
    // A frame that is moved in the page loads anew, and has forgotten its ticket.
    const greet = (load) => {
      const again = started && started !== load;
      started = load;
      onStart();
      if (!again) return;
      dropCalls("The Studio was reloaded.");
      reconnect();
    };

    // A Studio says `ready` when it starts, and again when asked: one of the two is heard.
    addEventListener("message", receive);
    if (frame === element) post({ method: "ready" });

    return {
      frame,
      ready: () => connection,
      async call(method, params, { baseVersion } = {}) {
        const used = connection;
        await used;
        return ask(method, params, baseVersion).catch(async (error) => {
          if (error.code !== "bad_ticket" || typeof ticket !== "function") throw error;
          if (connection === used) reconnect();
          await connection;
          return ask(method, params, baseVersion);
        });
      },
      on(type, listener) {
        const handle = ({ detail }) => listener(detail);
        events.addEventListener(type, handle);
        return () => events.removeEventListener(type, handle);
      },
      close() {
        removeEventListener("message", receive);
        dropCalls("The Studio was closed.");
        connection = Promise.reject(failure({ code: "disconnected", message: "It is closed." }));
        connection.catch(() => {});
        frame.remove();
      },
    };
  }

  function addFrame(container, artifactId) {
    const frame = document.createElement("iframe");
    frame.src = `${server}/embed/${encodeURIComponent(artifactId)}`;
    frame.title = "Greenroom";
    frame.allow = "fullscreen";
    frame.style.cssText = "width: 100%; height: 100%; border: 0";
    return container.appendChild(frame);
  }

  window.Greenroom = { embed };
})();
