import { describe, expect, test } from "vitest";
import type { Graph, RelationshipChange } from "../api/types";
import { accord, friction } from "./feeling";
import { seating } from "./graph/seating";
import { foremost, happenings, involved, moves } from "./happenings";
import { decimal, dimensionOf, signed } from "./terms";

const edge = (values: Record<string, number>, valence = 0) => ({
  valence,
  dimensions: Object.entries(values).map(([type, value]) => ({ type, value, confidence: 0.5 })),
});

/** Valence after so many events of the same mean effect. */
const after = (events: number, effect: number) => effect * (1 - 0.9 ** events);

describe("an edge's colour", () => {
  test("is neutral until something happens, and shows a single agreement", () => {
    expect(accord(edge({ trust: 0.5 }))).toBe(0);
    expect(accord(edge({ trust: 0.55 }, after(1, 0.04)))).toBeGreaterThan(0.4);
  });

  test("turns further with each disagreement, though each raises valence", () => {
    const felt = Array.from({ length: 30 }, (_, n) =>
      accord(edge({ trust: 0.5, rivalry: 0.03 * (n + 1) }, after(n + 1, 0.02))),
    );
    expect(felt[0]).toBeLessThan(-0.4);
    expect(felt).toEqual(felt.toSorted((a, b) => b - a));
  });

  test("lets many agreements outweigh one quarrel, which still shows as friction", () => {
    const mended = edge({ trust: 1, rivalry: 0.03 }, after(20, 0.04));
    expect(accord(mended)).toBeGreaterThan(0);
    expect(friction(mended)).toBe(0.03);
  });

  test("counts distrust as friction, and stays in range", () => {
    expect(friction(edge({ trust: -0.4, rivalry: -1 }))).toBe(0.4);
    expect(accord(edge({ trust: -1, rivalry: 1 }, -1))).toBe(-1);
    expect(accord(edge({}, 1))).toBe(1);
  });
});

const change = (pair: string, fields: Partial<RelationshipChange> = {}): RelationshipChange => ({
  from: pair.charAt(0),
  to: pair.charAt(1),
  type: "chat.agreement",
  timestamp: 1,
  fromName: "",
  toName: "",
  description: "",
  dimensionChanges: {},
  retyping: null,
  sentence: "",
  messageId: null,
  editor: "",
  removed: false,
  ...fields,
});

describe("happenings", () => {
  const type = "chat.consensus";

  test("the pairs of one consensus are one, and two consensuses are two", () => {
    const all = happenings([
      change("ab", { type }),
      change("ab"),
      change("ca", { type }),
      change("bd", { type, timestamp: 2 }),
    ]);
    expect(all.map((each) => involved(each).join(""))).toEqual(["abc", "ab", "bd"]);
  });

  test("a pair at its bound does not hide how far the others moved", () => {
    const trust = (before: number, after: number) => ({
      dimensionChanges: { trust: { before, after } },
    });
    expect(moves([change("ab", trust(1, 1)), change("ba", trust(0, 0.02))])).toEqual([
      ["trust", 0.02],
    ]);
  });

  test("folding never hides a change of type", () => {
    const retyped = change("ad", { retyping: { before: "peer", after: "ally" } });
    const all = happenings([change("ab"), change("ac"), retyped]);
    expect(foremost(all, 1).map(([{ to }]) => to)).toEqual(["b", "d"]);
  });
});

test("a ring of acquaintances is seated as that ring", () => {
  const ring = ["ad", "db", "be", "ec", "ca"];
  const graph = {
    clusters: [{ members: [..."abcde"] }],
    edges: ring.map(([from, to]) => ({ from, to })),
  } as Graph;
  const order = seating(graph)
    .map(({ id }) => id)
    .join("");
  expect(["adbecadbec", "cebdacebda"].join()).toContain(order);
});

test("a dimension may be typed in either language", () => {
  expect([" Knowledge  transfer", "信任", "幽默"].map(dimensionOf)).toEqual([
    "knowledge_transfer",
    "trust",
    "幽默",
  ]);
});

test("numbers have a true minus, and zero has none", () => {
  expect([decimal(-0.2), decimal(-0.001), signed(0.05)]).toEqual(["−0.20", "0.00", "+0.05"]);
});
