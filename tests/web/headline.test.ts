import { expect, test } from "vitest";
import "../../web/src/app/words";
import type { Report } from "../../web/src/report";
import { headline } from "../../web/src/ui/headline";

function headlineOf(setting: string, ...runs: [value: string, forward: string, notes: string[]][]) {
  return headline({
    settings: { block: "dense", activation: "relu" },
    runs: runs.map(([value, forward, notes]) => ({
      method: "he",
      varied: { setting, value },
      verdict: { forward, backward: "stable" },
      evidence: { notes },
      layers: [{ kind: "dense" }, { kind: "dense" }, { kind: "dense" }],
    })),
  } as unknown as Report);
}

test("a run without a norm is not said to be no norm at all", () => {
  expect(headlineOf("norm", ["none", "vanishing", []], ["batch", "stable", []])).toBe(
    "Through 2 ReLU layers, the network without a norm lets the signal vanish; Batch norm keeps the signal alive.",
  );
});

test("a stable run whose first loss is too high is not praised", () => {
  expect(headlineOf("out_gain", ["1", "stable", ["overconfident"]])).toContain("Output gain 1 starts far too sure");
});
