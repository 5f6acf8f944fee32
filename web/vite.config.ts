import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type Plugin } from "vite";

const outDir = join(import.meta.dirname, "../src/greenroom/static");
const server = process.env.GREENROOM_URL ?? "http://127.0.0.1:3000";

/** Old files go only after the new ones are written, so a running server always has a page. */
const pruneAssets: Plugin = {
  name: "prune-assets",
  writeBundle(_, bundle) {
    for (const name of readdirSync(join(outDir, "assets"))) {
      if (!(`assets/${name}` in bundle)) rmSync(join(outDir, "assets", name));
    }
  },
};

/** KaTeX lists each font in three formats, and every supported browser reads the first. */
export const woff2Only: Plugin = {
  name: "woff2-only",
  enforce: "pre",
  transform: (code, id) =>
    /katex.*\.css/.test(id) ? code.replace(/,url\([^)]+\.(woff|ttf)\) format\([^)]+\)/g, "") : null,
};

// The server refuses a foreign Origin, so the development proxy speaks as the server's own page.
const proxy = { target: server, changeOrigin: true, headers: { origin: server } };

export default defineConfig({
  plugins: [pruneAssets, woff2Only],
  build: {
    outDir,
    emptyOutDir: false,
    // The first browsers with light-dark(), which must reach them untranslated to work per pane.
    target: ["chrome123", "firefox120", "safari17.5"],
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1200,
    reportCompressedSize: false,
    // Icons say "use client", which means something only to a server that renders React.
    rolldownOptions: {
      onLog: (level, log, next) => log.code === "MODULE_LEVEL_DIRECTIVE" || next(level, log),
    },
  },
  server: { proxy: { "/api": proxy, "/signin": proxy, "/frame": proxy } },
});
