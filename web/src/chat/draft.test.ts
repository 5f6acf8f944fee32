import { expect, test, vi } from "vitest";
import { Store } from "../lib/store";
import { type Draft, sendDraft } from "./draft";

const quoted = { id: "m1", author: "Ann", text: "Tides rise." };

test("a failed send keeps the draft, and its retry keeps the id", async () => {
  const draft = new Store<Draft>({ text: "Why?", quoted });
  const send = vi.fn().mockRejectedValueOnce(new Error("offline"));

  await expect(sendDraft(draft, send)).rejects.toThrow("offline");
  expect(draft.get()).toMatchObject({ text: "Why?", quoted });
  await sendDraft(draft, send);
  expect(draft.get()).toEqual({ text: "" });
  draft.set({ text: "Why?" });
  await sendDraft(draft, send);

  const [first, retry, again] = send.mock.calls.map(([post]) => post);
  expect(first.replyTo).toBe("m1");
  expect(retry).toEqual(first);
  expect(again.clientId).not.toBe(first.clientId);
});

test("what was typed during a failing send is kept too", async () => {
  const draft = new Store<Draft>({ text: "One" });
  const sending = sendDraft(draft, () => Promise.reject(new Error("offline")));
  draft.set({ text: "Two" });
  await expect(sending).rejects.toThrow();
  expect(draft.get().text).toBe("One\nTwo");
});

test("files come back with a failed send, and without them it is another message", async () => {
  const files = [{ id: "f", name: "a.txt", mediaType: "text/plain", size: 1 }];
  const draft = new Store<Draft>({ text: "See", files });
  const send = vi.fn().mockRejectedValueOnce(new Error("offline"));
  await expect(sendDraft(draft, send)).rejects.toThrow();
  expect(draft.get().files).toEqual(files);
  draft.set({ ...draft.get(), files: [] });
  await sendDraft(draft, send);
  const [first, second] = send.mock.calls.map(([post]) => post);
  expect(second.clientId).not.toBe(first.clientId);
});
