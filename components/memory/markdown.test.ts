import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import Markdown from "./markdown";

const html = (text) => renderToStaticMarkup(createElement(Markdown, { text }));
const plain = (text) => renderToStaticMarkup(createElement("p", null, text));

test("Markdown and code read as such", () => {
  const shown = html(
    "## Deploy\n\n1. Run `make ship`\n2. **Wait**\n\n```sh\nfly deploy\n```\n\na | b\n-|-\n1 | 2",
  );
  for (const part of ["<ol>", "<code>make ship</code>", "<strong>Wait</strong>", "<pre>", "<td>2</td>"])
    expect(shown).toContain(part);
});

test.each([
  "<img src=x onerror=alert(1)>",
  "Say <b>hi</b> <!-- unseen -->",
  "![chart](https://example.com/a.png)",
  "[run](javascript:alert(1))",
  "[sign out](/api/auth/signout)",
  '[docs](https://example.com "unseen")',
  "[//]: # (unseen)",
  "[^1]: unseen",
  "Edit __init__.py, lint src/**/*.ts and **/*.tsx, and 2*3*4",
  String.raw`C:\_build matches \.ts$ &amp; ~/a ~/b`,
])("%s stays as it was written", (text) => {
  expect(html(text)).toBe(plain(text));
});

test("a link shows where it leads, and nothing else is left out", () => {
  expect(html("[docs](https://example.com/a)")).toMatch(
    /noreferrer.*>docs<\/a>.*\(https:\/\/example.com\/a\)/,
  );
  expect(html("a | b\n-|-\n1 | 2 | unseen")).toContain("unseen");
  expect(html("```sh unseen\nls\n```")).toContain("unseen");
});
