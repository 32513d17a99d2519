import { expect, test } from "vitest";
import { catalogue } from "../../../web/src/catalogue";
import { asKind, KINDS, kindOf } from "../../../web/src/state/kinds";

const { defaults } = catalogue;

test.each(KINDS)("every kind can be reached from %s, and leads back to the default network", (from) => {
  const values = asKind(defaults, from);
  expect(KINDS.map((to) => kindOf(asKind(values, to)))).toEqual(KINDS);
  expect(asKind(values, "plain")).toEqual(defaults);
});

test("the reader's own sizes and data come back with their block", () => {
  const own = { ...defaults, layers: "2,300,100,1", dataset: "moons", batch: "32" };
  const conv = asKind(own, "conv");
  expect(conv).toMatchObject({ layers: "1,16*6,10", dataset: "digits" });
  expect(asKind(conv, "plain", { dense: own })).toEqual(own);
});

test("a comparison of skips is residual, and ends when plain is chosen", () => {
  const values = { ...defaults, vary: "skip:none,plain" };
  expect([kindOf(values), asKind(values, "plain")]).toEqual(["residual", defaults]);
});

test("the reader's own sizes and data stay between plain and residual", () => {
  const own = { layers: "2,9*4,1", dataset: "moons", method: "lecun" };
  expect(asKind({ ...defaults, ...own }, "residual")).toMatchObject(own);
});
