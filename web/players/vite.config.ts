// Builds a player as one HTML file that makes no request.
import { join } from "node:path";
import { defineConfig, type Plugin } from "vite";
import page, { woff2Only } from "../vite.config.ts";

const NAME = "slides";

/** Every font is carried in every export. Without these, the system's own stand in. */
const commonFontsOnly: Plugin = {
  name: "common-fonts-only",
  enforce: "pre",
  transform: (code, id) =>
    /katex.*\.css/.test(id)
      ? code.replace(/@font-face\{[^}]*KaTeX_(SansSerif|Typewriter)[^}]*\}/g, "")
      : null,
};

const onePage: Plugin = {
  name: "one-page",
  enforce: "post",
  generateBundle(_, bundle) {
    let [script, styles] = ["", ""];
    for (const [name, file] of Object.entries(bundle)) {
      if (file.type === "chunk") script += file.code;
      else styles += file.source;
      delete bundle[name];
    }
    // Either of these in a string would change where the browser ends the script.
    script = script.replace(/<(?=\/script|!--)/gi, "\\x3C");
    const source = `<!doctype html>
<html><head><meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,"><style>${styles}</style></head>
<body><main></main><script id="agentaily-doc" type="application/json"></script>
<script>${script}</script></body></html>
`;
    this.emitFile({ type: "asset", fileName: `${NAME}.html`, source });
  },
};

export default defineConfig({
  plugins: [woff2Only, commonFontsOnly, onePage],
  define: { "process.env.NODE_ENV": '"production"' },
  build: {
    ...page.build,
    outDir: join(page.build?.outDir ?? "", "players"),
    lib: { entry: join(import.meta.dirname, `${NAME}.tsx`), name: NAME, formats: ["iife"] },
  },
});
