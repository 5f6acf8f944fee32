// Builds the player that `--mode` names as one HTML file that makes no request.
import { join } from "node:path";
import { defineConfig, type Plugin } from "vite";
import page, { woff2Only } from "../vite.config.ts";

/** KaTeX's rarest, and the page's own for every script but basic Latin. */
const RARE_FONT = /KaTeX_(SansSerif|Typewriter)|unicode-range:(?!\s*U\+0000-)/;

/** Every font is carried in every export. Without these, the system's own stand in. */
const commonFontsOnly: Plugin = {
  name: "common-fonts-only",
  transform: (code, id) =>
    id.endsWith(".css")
      ? code.replace(/@font-face\s*\{[^}]*\}/g, (face) => (RARE_FONT.test(face) ? "" : face))
      : null,
};

const onePage = (player: string): Plugin => ({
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
    this.emitFile({ type: "asset", fileName: `${player}.html`, source });
  },
});

export default defineConfig(({ mode: player }) => ({
  plugins: [woff2Only, commonFontsOnly, onePage(player)],
  define: { "process.env.NODE_ENV": '"production"' },
  build: {
    ...page.build,
    outDir: join(page.build?.outDir ?? "", "players"),
    lib: { entry: join(import.meta.dirname, `${player}.tsx`), name: player, formats: ["iife"] },
  },
}));
