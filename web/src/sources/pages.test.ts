import { expect, test } from "vitest";
import { chosenPages, toggled, writtenAs } from "./pages";

test("a choice of pages is read as people type it", () => {
  const read = (choice: string) => writtenAs(chosenPages(choice, 40) ?? [0]);
  expect(read("30, 1 – 3 2")).toBe("1-3, 30");
  expect(read("１到３，５、38-")).toBe("1-3, 5, 38-40");
  expect(read(" ")).toBe("");
  for (const wrong of ["0", "41", "5-2", "two", "1-2-3"]) expect(chosenPages(wrong, 40)).toBeNull();
});

test("taking a chapter out leaves the page that it shares with a chosen one", () => {
  const first = { title: "A", level: 1, firstPage: 1, lastPage: 4 };
  const second = { title: "B", level: 1, firstPage: 4, lastPage: 9 };
  const toggle = (choice: string) =>
    toggled(chosenPages(choice, 9) ?? new Set(), second, [first, second]);
  expect(toggle("")).toBe("4-9");
  expect(toggle("1-9")).toBe("1-4");
  expect(toggle("4-9")).toBe("");
});
