import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Markdown } from "./Markdown";
import { mentionPattern } from "./mentions";
import { parse } from "./parse";

const html = (text: string) => renderToStaticMarkup(<Markdown text={text} />);

function formulas(text: string): string[] {
  const found: string[] = [];
  JSON.stringify(parse(text), (key, value) => (key === "tex" ? found.push(value) : value));
  return found;
}

test.each([
  ["Expand $(y+1)^2$.", ["(y+1)^2"]],
  ["so \\(a_1 * b_2\\) and $c$", ["a_1 * b_2", "c"]],
  ["$$\na\n- b\n$$", ["a\n- b"]],
  ["It is \\[v=\\frac{s}{t}\\] here", ["v=\\frac{s}{t}"]],
  ["where $ x $ is $ a^2 $", ["x", "a^2"]],
  ["速度$v=s/t$是常数", ["v=s/t"]],
  ["costs $5 or $6", []],
  ["$5-$6, or 5 $ or 6 $ each", []],
  ["$HOME/$USER", []],
  ["pay $5 for `a$`", []],
  ["`$x$` and \\$y\\$", []],
])("the maths in %j", (text, expected) => {
  expect(formulas(text)).toEqual(expected);
});

test.each([
  "<script>alert(1)</script>",
  "a <img src=x onerror=alert(1)> b",
  "[click](javascript:alert(1))",
  "[click](data:text/html,x)",
  "<javascript:alert(1)>",
  "[out](/api/signout)",
  "2*3*4 is a*b*c",
])("%j stays text", (text) => {
  const escaped = text.replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  expect(html(text)).toContain(`<p>${escaped}</p>`);
});

test("nesting without end is shown as it was written", () => {
  expect(html(">".repeat(5000))).toContain("&gt;".repeat(5000));
});

test("a remote image becomes a link, and is not fetched", () => {
  const page = html("![a cat](https://example.com/cat.png)");
  expect(page).toMatch(/<a href="https:\/\/example.com\/cat.png".*>a cat<\/a>/);
  expect(page).not.toContain("<img");
});

test("tables, task lists and unspaced Chinese bold are drawn", () => {
  expect(html("| a |\n|--:|\n| **b** |")).toContain(
    '<td style="text-align:right"><strong>b</strong>',
  );
  expect(html("- [x] done")).toMatch(/<li><input type="checkbox".*checked.*>done/);
  expect(html("**注意：**这里")).toContain("<strong>注意：</strong>这里");
});

test.each([
  ["@ann lee, @Bob: hi @all,", ["@ann lee", "@Bob", "@all"]],
  ["@关羽你怎么看", ["@关羽"]],
  ["x@bob.com @Bobby @C++", ["@C++"]],
])("the mentions in %j", (text, expected) => {
  const pieces = text.split(mentionPattern(["Ann", "Ann Lee", "Bob", "关羽", "C++"]));
  expect(pieces.filter((_, index) => index % 2)).toEqual(expected);
});
