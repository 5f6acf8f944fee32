import { expect, test } from "vitest";
import type { DataField, Entity } from "../../data/model";
import type { Described } from "../../data/replies";
import { field } from "../../data/testing";
import { asIn, childrenOf, mainEntities, votesOn } from "./plan";

const entity = (id: string, fields: DataField[], rest: Partial<Described> = {}): Described => ({
  id,
  name: id,
  label: "",
  once: false,
  fields,
  actions: { read: "all", create: "all" },
  ...rest,
});
const ref = (to: string, required = true) => field(to, "ref", { to, required });
const texts = (...names: string[]) => names.map((name) => field(name, "text"));
const tabs = (...all: Described[]) => mainEntities(all).map(({ id }) => id);

const books = entity("books", texts("title"));
const votes = entity("votes", [ref("books")], { once: true });
const comments = entity("comments", [ref("books"), ...texts("text")]);

test("votes and remarks are shown on their rows, and have no tab", () => {
  const all = [votes, books, comments];
  expect(tabs(...all)).toEqual(["books"]);
  expect(votesOn(books, all).map((link) => link.entity)).toEqual([votes]);
  expect(childrenOf(books, all).map((link) => link.entity)).toEqual([comments]);
});

test("what could not be reached under a parent has a tab", () => {
  const unread = { ...books, actions: { create: "all" } } as const;
  expect(tabs(unread, comments)).toEqual(["books", "comments"]);
  expect(tabs(books, entity("notes", [ref("books", false)]))).toEqual(["books", "notes"]);
  expect(tabs(entity("a", [ref("b")]), entity("b", [ref("a")]))).toEqual(["a", "b"]);
  expect(tabs(entity("tree", [ref("tree")], { once: true }))).toEqual(["tree"]);
});

test("so has what is more than a remark", () => {
  const loans = entity("loans", [ref("books"), ...texts("who", "from", "until")]);
  expect(tabs(books, loans)).toEqual(["books", "loans"]);
});

test("a version has only its own tables and fields, under its own titles", () => {
  const then = [entity("books", texts("title", "gone")), votes] as unknown as Entity[];
  const title = field("title", "text", { name: "heading" });
  const now = [entity("books", [title, ...texts("author")], { name: "novels" }), comments];
  expect(asIn(then, now)).toMatchObject([
    { name: "novels", label: "Books", fields: [{ name: "heading", label: "Title" }] },
  ]);
});
