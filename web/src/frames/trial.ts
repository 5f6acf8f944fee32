import { api } from "../api/client";
import type { Schemas } from "../api/types";
import { Bridge, type BridgeOptions, SANDBOX } from "./bridge";
import { artifactQuery, readOnly } from "./queries";
import "./frames.css";

type Wanted = Schemas["ScreenshotWanted"];

/** A page that keeps asking for rows never settles, and is taken as it is by then. */
const SETTLE_MS = 5000;
const PICTURE_MS = 15_000;
/** A tab in the background is slow to draw, so it lets the others go first. */
const YIELD_MS = 300;
const TALLEST = 2400;
/** Of a data URL, within the server's limit on a screenshot. */
const LONGEST = 4_600_000;

const pause = (ms: number) => new Promise<void>((wake) => setTimeout(wake, ms));

/** Answers a `screenshot` event. It rejects if another browser was quicker. */
export async function takeOn(wanted: Wanted, src: string) {
  const route = "/api/artifacts/{artifact_id}/trials/{request_id}";
  const path = { artifact_id: wanted.artifactId, request_id: wanted.requestId };
  if (document.hidden) await pause(YIELD_MS);
  await api.post(route, { path });
  await api.put(route, { path, body: await run(wanted, src) });
}

/** In a frame of its own, so that it is the same whatever this person has on screen. */
async function run({ artifactId, version, picture }: Wanted, src: string) {
  const frame = document.createElement("iframe");
  frame.setAttribute("sandbox", SANDBOX);
  Object.assign(frame, { src, className: "sandbox-trial", inert: true });
  const query = readOnly(artifactQuery(artifactId, { framed: true }));
  const options: BridgeOptions = { version, query };
  const settled = new Promise<void>((resolve) => {
    options.onSettled = resolve;
  });
  const taken = new Promise<Record<string, unknown>>((resolve) => {
    options.onPicture = resolve;
  });
  const bridge = new Bridge(frame, () => options);
  document.body.append(frame);
  try {
    const camera = picture ? loadCamera() : undefined;
    await Promise.race([settled, pause(SETTLE_MS)]);
    // What the camera itself trips over is not the renderer's doing.
    const errors = [...bridge.errors];
    if (!camera) return { errors };
    bridge.send({ type: "photograph", library: await camera, tallest: TALLEST, longest: LONGEST });
    const { url, failure = "The renderer does not respond." } =
      (await Promise.race([taken, pause(PICTURE_MS)])) ?? {};
    if (typeof url === "string" && url.length <= LONGEST) return { errors, picture: url };
    return { errors, failure: String(failure).slice(0, 300) };
  } finally {
    bridge.close();
    frame.remove();
  }
}

// The package exports only its module build, which a frame with no network cannot import.
const loadCamera = async () =>
  (await import("../../node_modules/@zumer/snapdom/dist/snapdom.js?raw")).default;
