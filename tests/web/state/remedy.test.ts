import { expect, test } from "vitest";
import { catalogue, type Values } from "../../../web/src/catalogue";
import type { Run } from "../../../web/src/report";
import { cureFor } from "../../../web/src/state/remedy";

const run = (method: string, settings?: Values, varied?: Run["varied"]) =>
  ({ method, varied, remedy: settings && { settings } }) as Run;
const cure = (runs: Run[], values: Values = {}) => cureFor(runs[0] as Run, runs, { ...catalogue.defaults, ...values });

test("a better method takes the failing one's place", () => {
  expect(cure([run("xavier", { method: "he" }), run("zeros"), run("yours")])?.changes).toEqual({ method: "he,zeros" });
});

test("nothing is offered that is on screen already", () => {
  expect(cure([run("xavier", { method: "he" }), run("he")])).toBeUndefined();
  const [none, batch] = ["none", "batch"].map((value) => ({ setting: "norm", value }));
  expect(cure([run("he", { norm: "batch" }, none), run("he", undefined, batch)])).toBeUndefined();
});

test("a setting that all runs share is named, and is not tried on the others", () => {
  const runs = [run("he", { method: "he", gain: "1", bias_std: "0" }), run("xavier")];
  expect(cure(runs, { gain: "1.4" })).toEqual({
    changes: { method: "he", gain: "1", vary: "" },
    sets: { gain: "1" },
    alone: true,
  });
});

test("a varied run keeps its own value", () => {
  const runs = [run("xavier", { method: "he" }, { setting: "seed", value: "4" })];
  expect(cure(runs)?.changes).toEqual({ method: "he", seed: "4", vary: "" });
});
