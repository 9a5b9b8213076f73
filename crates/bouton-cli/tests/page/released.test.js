// The routes of release 0.1.0, and what it replied. Clients depend on these, so nothing here may be
// changed or removed.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { serve } from "./harness.js";

let server, address;
before(async () => {
  ({ server, address } = await serve("--threads", "1", "--memory", "64M", "--timeout", "600"));
});
after(() => server.kill());

/** Sentences for people, which may be reworded. */
const WORDS = /\.(method|error|reason|warnings\.\d+)$/;

const kind = (value) => (value === null ? "null" : value?.constructor.name);

/** Checks that `now` has all that `released` has. Objects may gain keys. */
function assertKeeps(now, released, path) {
  assert.equal(kind(now), kind(released), `the type of ${path}`);
  if (Array.isArray(released)) assert.equal(now.length, released.length, `the length of ${path}`);
  if (released instanceof Object) {
    for (const key of Object.keys(released)) assertKeeps(now[key], released[key], `${path}.${key}`);
  } else if (!WORDS.test(path)) {
    assert.equal(now, released, path);
  }
}

const recorded = readFileSync(
  new URL("../fixtures/released/routes.jsonl", import.meta.url),
  "utf8",
);
for (const line of recorded.trim().split("\n")) {
  const { route, request, status, reply } = JSON.parse(line);
  const body = JSON.stringify(request);
  test(`${route} ${body}`, async () => {
    const response = await fetch(`${address}api/${route}`, { method: "POST", body });
    assert.equal(response.status, status);
    assert.equal(response.headers.get("content-type"), "application/json");
    assertKeeps(await response.json(), reply, "reply");
  });
}

test("status", async () => {
  const { version, jobs } = await (await fetch(`${address}api/status`)).json();
  assert.deepEqual([typeof version, typeof jobs], ["string", "number"]);
});

test("starts that the budget does not reach are named as unknown", async (context) => {
  const hurried = await serve("--timeout", "0.2");
  context.after(() => hurried.server.kill());
  const body = JSON.stringify({ game: "grid:9x9", weights: [9], misere: true });
  const response = await fetch(`${hurried.address}api/starts`, { method: "POST", body });
  const { answers, unknown } = await response.json();
  assert.deepEqual([response.status, kind(answers), kind(unknown)], [200, "Array", "String"]);
});
