import { describe, expect, test } from "vitest";
import { dropped, mended as mendedApp } from "../app/entities";
import type { Change } from "../canvas/sync/EditQueue";
import type { Blueprint, Condition, DataField, Form, Question } from "../data/model";
import { misplaced, withSoundConditions } from "../form/conditions";
import { mended, unconditioned } from "../form/mending";
import { addedAfter, type Editable, live, member, moved, removed, within } from "./editable";
import { blankField, entriesOf, freeName, retyped, withoutOption } from "./fields";

const options = ["fish", "nuts"].map((id) => ({ id, label: id }));
const makings = { options: [{ id: "new", label: "Option 1" }], to: "list" };

const question = (id: string, more: Partial<Question> = {}): Question => ({
  ...blankField(),
  ...{ id, label: id, type: "text", name: null, help: "", showIf: null },
  ...more,
});
const when = (field: string, op: Condition["op"], value: unknown) => ({
  showIf: { field, op, value },
});
const formOf = (...fields: Question[]) => ({ fields, lists: [] as Form["lists"] }) as Form;
const ids = (items: { id: string }[]) => items.map(({ id }) => id).join("");

describe("a change", () => {
  const [a, b, c, d] = [question("a"), question("b"), question("c"), question("d")];

  /** What typing in the label of `b` sends to the queue. */
  function typing(label: string) {
    const sent: [Change<Form>, string?][] = [];
    const edit: Editable<Form>["edit"] = (change, how) => sent.push([change, how?.key]);
    const form = { value: formOf(a, b, c), edit } as Editable<Form>;
    live(member(within(form, "fields"), b), "label").onChange(label);
    return sent[0] as [Change<Form>, string];
  }

  test("sets one thing, and leaves what others did meanwhile", () => {
    const [change, key] = typing("Mine");
    const theirs = formOf({ ...b, required: true }, d, a);
    expect(change(theirs)).toEqual(formOf({ ...b, required: true, label: "Mine" }, d, a));
    expect(key).toBe("fields/b/label");
  });

  test("brings back what was removed under the typing", () => {
    const [change] = typing("Mine");
    expect(change(formOf(a, c))).toEqual(formOf(a, { ...b, label: "Mine" }, c));
  });

  test.each<[string, Change<Question[]>]>([
    ["adbc", addedAfter("a", [d])],
    ["abcd", addedAfter("gone", [d])],
    ["bac", moved([a, b, c], "a", 1)],
    ["bca", moved([a, b, c], "a", 2)],
    ["cab", moved([a, b, c], "c", 0)],
    ["ac", removed("b")],
  ])("gives %s, however often it runs", (order, change) => {
    expect(ids(change([a, b, c]))).toBe(order);
    expect(ids(change(change([a, b, c])))).toBe(order);
  });
});

describe("a field", () => {
  test.each<[Partial<Question>, Question["type"], Partial<Question>]>([
    [{ type: "text", max: 9, default: "x" }, "longtext", { max: 9, default: "x" }],
    [{ type: "text", max: 9, default: "x" }, "email", { max: 9 }],
    [{ type: "text", max: 9, default: "7" }, "integer", {}],
    [{ type: "number", min: 0.5, max: 9, default: 1.5 }, "integer", { max: 9 }],
    [{ type: "integer", min: 0, max: 50 }, "rating", {}],
    [{ type: "choice", options, unique: true, default: "fish" }, "multichoice", { options }],
    [{ type: "choice", options }, "ref", { to: "list" }],
    [{ type: "ref", to: "other", default: 3 }, "choice", { options: makings.options }],
  ])("%j as a %s keeps what still fits", (was, type, kept) => {
    expect(retyped(question("a", was), type, makings)).toEqual(question("a", { type, ...kept }));
  });

  test("loses a removed option from its default, but never its last option", () => {
    const left = (preset: unknown) =>
      withoutOption(question("a", { options, default: preset }), "fish");
    const presets = ["fish", "nuts", ["fish", "nuts"], ["fish"], null];
    expect(presets.map((preset) => left(preset).default)).toEqual([
      null,
      "nuts",
      ["nuts"],
      null,
      null,
    ]);
    expect(ids(withoutOption(left(null), "nuts").options)).toBe("nuts");
  });

  test("takes a pasted list without its marks, and a name that is free", () => {
    const pasted = "- Fish\r\n\r\n2. Nuts\t1.5 litres\n-5\n3、米饭 ";
    expect(entriesOf(pasted)).toEqual(["Fish", "Nuts", "1.5 litres", "-5", "米饭"]);
    expect(freeName("List", [{ name: "List" }, { name: "List 2" }])).toBe("List 3");
  });
});

describe("a condition", () => {
  const meal = question("a", { type: "multichoice", options });
  const follower = question("b", when("a", "contains", "fish"));
  const after = (asked: Question, then = follower) => withSoundConditions([asked, then])[1]?.showIf;

  test("goes with its question, its option or its type", () => {
    expect(after(meal)).toBe(follower.showIf);
    expect(after(question("other"))).toBeNull();
    expect(after(withoutOption(meal, "fish"))).toBeNull();
    expect(after(retyped(meal, "date", makings))).toBeNull();
    const orphaned = formOf(follower, question("c"));
    expect(ids(unconditioned(orphaned, mended(orphaned, "List")))).toBe("b");
  });

  test("stays while it means the same", () => {
    expect(after(retyped(meal, "choice", makings))).toEqual(when("a", "eq", "fish").showIf);
    for (const kept of [when("a", "answered", null), when("a", "gt", null), when("a", "gt", 3)])
      expect(after(question("a", { type: "rating" }), question("b", kept))).toEqual(kept.showIf);
  });

  test("keeps its question above it", () => {
    expect(misplaced([meal, follower])).toBeUndefined();
    expect(misplaced([follower, meal])).toEqual({ question: follower, asked: meal });
  });
});

test("a form's reference gets a list, and an app's goes with its table", () => {
  const picking = ["x", "y", "x"].map((to, n) => question(`q${n}`, { type: "ref", to }));
  expect(mended(formOf(...picking), "List").lists).toEqual([
    { id: "x", name: "List" },
    { id: "y", name: "List 2" },
  ]);
  const fields = [...picking, question("plain")] as DataField[];
  const app = { entities: [{ id: "x", fields }] } as Blueprint;
  expect(ids(dropped(app, mendedApp(app)))).toBe("q1");
});
