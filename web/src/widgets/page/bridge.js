// Runs in a generated widget's frame, and does there what the teacher does.
(() => {
  const notes = new Map();
  let [lit, passing, compiling] = [];

  const find = (target) => {
    try {
      return document.getElementById(target) ?? document.querySelector(target);
    } catch {
      return null;
    }
  };

  const overlay = (kind, text = "") => {
    const element = document.createElement("greenroom-mark");
    element.className = kind;
    element.textContent = text;
    return document.documentElement.appendChild(element);
  };

  // Marks float over the page, whose own layout and styles they must not disturb.
  const follow = (mark, target, place) => {
    if (!mark.isConnected) return;
    const box = target.getBoundingClientRect();
    mark.hidden = box.width + box.height === 0;
    Object.assign(mark.style, place(box));
    requestAnimationFrame(() => follow(mark, target, place));
  };

  const highlight = (target) => {
    target.scrollIntoView({ block: "nearest", container: "nearest" });
    lit = overlay("ring");
    follow(lit, target, ({ left, top, width, height }) => ({
      left: `${left - 4}px`,
      top: `${top - 4}px`,
      width: `${width + 8}px`,
      height: `${height + 8}px`,
    }));
  };

  const annotate = (target, text) => {
    const note = overlay("note", text);
    notes.get(target)?.remove();
    notes.set(target, note);
    const within = (wanted, room) => `${Math.max(8, Math.min(room - 8, wanted))}px`;
    follow(note, target, ({ left, top, width, bottom }) => {
      const [wide, high] = [note.offsetWidth, note.offsetHeight];
      const fitsBelow = bottom + high + 18 < innerHeight || top < high + 18;
      return {
        left: within(left + (width - wide) / 2, innerWidth - wide),
        top: within(fitsBelow ? bottom + 10 : top - high - 10, innerHeight - high),
      };
    });
    return note;
  };

  const reveal = (target) => {
    for (let element = target; element; element = element.parentElement) {
      element.removeAttribute("hidden");
      if (element.localName === "details") element.open = true;
      const { display, visibility, opacity } = getComputedStyle(element);
      if (display === "none") element.style.display = "revert";
      if (visibility === "hidden") element.style.visibility = "visible";
      if (opacity === "0") element.style.opacity = "1";
    }
  };

  const setState = (state) => {
    for (const [name, value] of Object.entries(state)) {
      const control = document.getElementById(name) ?? document.getElementsByName(name)[0];
      if (!control?.matches("input:not([type=file]), select, textarea")) continue;
      control[/checkbox|radio/.test(control.type) ? "checked" : "value"] = value;
      for (const type of ["input", "change"])
        control.dispatchEvent(new Event(type, { bubbles: true }));
    }
    try {
      window.setState?.(state);
    } catch (error) {
      // The state may be one that the page never promised to take.
      console.warn(error);
    }
  };

  const unmark = () => {
    lit?.remove();
    passing?.remove();
  };

  const perform = ({ type, target, state, content }) => {
    unmark();
    const element = target && find(target);
    if (state) setState(state);
    if (element && type === "widget_reveal") reveal(element);
    if (element) highlight(element);
    const note = content && annotate(element || document.documentElement, content);
    passing = note && !(element && type === "widget_annotation") ? note : undefined;
  };

  addEventListener("message", ({ source, data }) => {
    if (source === parent && data?.action) perform(data.action);
  });
  addEventListener("pointerdown", unmark, true);
  // Following a link, even `#`, would replace the page with an error.
  addEventListener(
    "click",
    (event) => {
      const address = event.target.closest?.("a[href]")?.getAttribute("href");
      if (address === undefined || address.startsWith("javascript:")) return;
      event.preventDefault();
      find(address)?.scrollIntoView();
    },
    true,
  );
  addEventListener("load", () =>
    setTimeout(() => parent.postMessage({ source: "greenroom-widget" }, "*")),
  );

  // The policy forbids eval but allows inline scripts, so a code exercise compiles through one.
  // A learner's syntax error is then thrown to the caller, and is no fault of the page.
  addEventListener("error", (event) => {
    if (!compiling) return;
    compiling.error = event.error ?? new SyntaxError(event.message);
    event.preventDefault();
    event.stopImmediatePropagation();
  });
  const compile = (_, parts) => {
    const script = document.createElement("script");
    script.text = `document.currentScript.made = function (${parts.slice(0, -1)}\n) {\n${parts.at(-1) ?? ""}\n}`;
    compiling = script;
    document.documentElement.appendChild(script).remove();
    compiling = undefined;
    if (script.error) throw script.error;
    return script.made;
  };
  window.Function = new Proxy(Function, {
    construct: compile,
    apply: (target, _, parts) => compile(target, parts),
  });
})();
