import { expect, test, vi } from "vitest";
import { EventStream } from "./stream";

function response(text: string) {
  const bytes = [...new TextEncoder().encode(text)].map((byte) => Uint8Array.of(byte));
  return new Response(
    new ReadableStream({
      start(stream) {
        for (const byte of bytes) stream.enqueue(byte);
        stream.close();
      },
    }),
  );
}

test("it resumes after the last whole event, and ends when it is refused", async () => {
  const fetch = vi
    .fn()
    .mockResolvedValueOnce(response(': ping\n\nid: 8\ndata: "潮\u2028汐"\n\nid: 9\ndata: "cut o'))
    .mockRejectedValueOnce(new TypeError("Failed to fetch"))
    .mockResolvedValueOnce(Response.json({ error: { code: "not_found" } }, { status: 404 }));
  vi.stubGlobal("fetch", fetch);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const seen: unknown[] = [];
  new EventStream("/events", 7, {
    onOpen: () => seen.push("open"),
    onEvents: (events) => seen.push(...events),
    onLost: () => seen.push("lost"),
    onRefused: (error) => seen.push(error.status),
  }).start();

  await vi.waitFor(() => expect(seen).toEqual(["open", "潮\u2028汐", "lost", "lost", 404]), {
    timeout: 10_000,
  });
  expect(fetch.mock.calls.map(([url]) => url)).toEqual([
    "/events?after=7",
    "/events?after=8",
    "/events?after=8",
  ]);
});
